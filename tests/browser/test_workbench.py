"""A team at work, and the quarter after."""

import csv

import pytest
from playwright.sync_api import expect

from tests.browser.test_main_job import from_menu, press, shown_ids, upload
from tests.steps import NATIONAL, PASSWORD, SWEEP

TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True}


def invite(admin, page, username):
    from_menu(admin, "Set-up", "People")
    admin.get_by_label("Username").fill(username)
    admin.get_by_label("Role", exact=True).select_option(label="Analyst")
    press(admin, "Add and get their link")
    page.goto(admin.get_by_label("Link", exact=True).input_value())
    for field in page.locator("input[type=password]").all():
        field.fill(PASSWORD)
    press(page, "Save and sign in")
    admin.get_by_role("link", name="Reconciliations").click()


def tab(page, name):
    page.get_by_role("navigation", name="Reconciliation", exact=True).get_by_text(name).click()


def look_up(page, text):
    page.wait_for_url("**/cases/**")
    page.keyboard.press("f")
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("The nearest records")
    page.keyboard.insert_text(text)
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("1 record.")
    page.keyboard.press("ArrowDown")
    with page.expect_navigation():
        page.keyboard.press("Enter")


@pytest.mark.parametrize("setup_link", [["--demo"]], indirect=True)
def test_two_analysts_at_once(page, new_page):
    colleague = new_page(**TABLET)
    invite(page, colleague, "second-analyst")
    for each in (page, colleague):
        press(each, "Open the queue")
        expect(each.get_by_role("heading", name="Why it is held").first).to_be_visible()
    assert shown_ids(page)[0] != shown_ids(colleague)[0]
    assert colleague.evaluate("document.documentElement.scrollWidth <= innerWidth")

    colleague.goto(page.url)
    expect(colleague.get_by_text("admin opened this case")).to_be_visible()
    page.keyboard.press("s")
    expect(page.locator("#announcer")).to_contain_text("Saved")
    colleague.get_by_role("button", name="Different").tap()
    expect(colleague.locator(".outcome")).to_contain_text("Not saved. admin has said meanwhile")

    doubted = page.url
    page.keyboard.press("m")
    page.keyboard.type("ask the district: s, d or n?")
    page.keyboard.press("Enter")
    expect(page.locator(".outcome")).to_contain_text("may or may not be the same")
    colleague.goto(doubted)
    expect(colleague.get_by_role("strong").filter(has_text="ask the district: s, d or n?")).to_be_visible()

    with page.expect_navigation():
        page.keyboard.press("l")
    page.get_by_label("Reason").select_option(label="The evidence is mixed")
    expect(page.get_by_role("link", name="Clear the filter")).to_be_visible()
    press(page, "Reject all")
    press(page, "Give")
    press(page, "Undo all of them")
    expect(page.get_by_text("admin undid")).to_be_visible()


def test_a_second_quarters_upload(page, tmp_path):
    (tmp_path / "national.csv").write_text(NATIONAL)
    header, *rows = (line.partition(",")[2] for line in SWEEP.splitlines())
    (tmp_path / "sweep.csv").write_text("\n".join([header, *rows]), "utf-8")
    upload(page, tmp_path / "sweep.csv")
    upload(page, tmp_path / "national.csv")
    press(page, "Reconcile this list")
    page.get_by_label("and look for it in").select_option(label="sweep")
    press(page, "Start the run")
    expect(page.get_by_role("link", name="Run again")).to_be_visible()
    overview = page.url
    for record, text in (("=Rimaye Clinic", "dan rimi"), ("Zangomari Hospital", "yakasai")):
        page.get_by_role("navigation", name="Main").get_by_text("Entities").click()
        page.get_by_label("Search the entities").fill(record)
        press(page, "Search")
        page.wait_for_url("**?q=*")
        page.locator(".listing tbody a").first.click()
        page.get_by_role("columnheader").filter(has_text="· national").get_by_role("link").click()
        look_up(page, text)
        page.keyboard.press("s")
        expect(page.locator(".outcome")).to_contain_text("aved")
        if page.get_by_role("button", name="Replace the match").count():
            page.keyboard.press("s")
        expect(page.locator(".outcome")).to_contain_text("are the same")

    later = "\n".join([header, *reversed(rows)]).replace("Yakasai Health Post", "Yakasai Model Health Post")
    (tmp_path / "later.csv").write_text(later, "utf-8")
    page.get_by_role("navigation", name="Main").get_by_text("Lists").click()
    page.get_by_role("row").filter(has_text="sweep.csv").get_by_text("Upload a newer list").click()
    page.get_by_label("File").set_input_files(tmp_path / "later.csv")
    press(page, "Upload and preview")
    press(page, "Confirm and store")
    expect(page.get_by_role("link", name="Reconcile this list")).to_be_visible()
    page.goto(overview)
    press(page, "Run again")
    press(page, "Start the run")
    press(page, "Compare the runs")
    expect(page.get_by_role("cell", name="later.csv")).to_be_visible()
    expect(page.get_by_text("Matched in both")).to_be_visible()

    press(page, "Open the queue")
    expect(page.locator(".desk-body del")).to_have_text("Yakasai Health Post")
    expect(page.locator(".desk-body ins")).to_have_text("Yakasai Model Health Post")
    page.goto(overview)
    tab(page, "Exports")
    page.get_by_role("form", name="Crosswalk").get_by_text("CSV").click()
    with page.expect_download() as download:
        press(page, "Download")
    with download.value.path().open(encoding="utf-8-sig") as file:
        decided = [(row["left_id"], row["right_name"]) for row in csv.DictReader(file) if row["person"]]
    assert decided == [("N6", "Ɗan Rimi Sabuwa")]
