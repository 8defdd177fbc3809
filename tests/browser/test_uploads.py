import csv

import xlsxwriter
from playwright.sync_api import expect

from tests.browser.test_main_job import press


def choose(page, path):
    page.get_by_role("navigation", name="Main").get_by_text("Lists").click()
    press(page, "Upload a list")
    page.get_by_label("File").set_input_files(path)
    press(page, "Upload and preview")


def test_from_an_awkward_workbook_to_its_report_and_its_withdrawal(page, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(500_000_001)
    choose(page, tmp_path / "huge.csv")
    assert "larger than the limit" in page.get_by_label("File").evaluate("input => input.validationMessage")

    rows = [["id", "name", "lat", "lon"], ["a", "Tondo Clinic", 120.97, 14.61], ["a", "Pasig Clinic", 121.08, 14.57]]
    with xlsxwriter.Workbook(tmp_path / "clinics.xlsx") as book:
        book.add_worksheet("Cover").write(0, 0, "Department of Health")
        sheet = book.add_worksheet("Clinics & posts")
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    choose(page, tmp_path / "clinics.xlsx")
    expect(page.get_by_role("alert").filter(has_text="no rows below it")).to_be_visible()
    page.get_by_label("Sheet").select_option("Clinics & posts")
    page.get_by_label("Name of this source").fill("Manila")
    press(page, "Exchange them")
    expect(page.get_by_role("cell", name="14.61000, 120.97000")).to_be_visible()
    press(page, "Confirm and store")
    expect(page.get_by_role("heading", name="Manila", exact=True)).to_be_visible()

    with page.expect_download() as download:
        press(page, "Download the report")
    with download.value.path().open(encoding="utf-8-sig") as file:
        assert [(row["row"], row["problem"]) for row in csv.DictReader(file)] == [
            ("2", "Repeated id"),
            ("3", "Repeated id"),
        ]

    press(page, "Withdraw")
    press(page, "Withdraw this list")
    expect(page.get_by_text("Manila has no other list")).to_be_visible()
    press(page, "Restore")
    expect(page.get_by_role("link", name="Reconcile this list")).to_be_visible()
