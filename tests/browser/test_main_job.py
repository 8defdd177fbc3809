import csv

import pytest
from playwright.sync_api import expect

from matching.synthetic import generate
from tests.steps import PASSWORD


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).click()


def from_menu(page, menu, name):
    page.locator(".menu > summary").filter(has_text=menu).click()
    press(page.get_by_role("navigation", name=menu), name)


def upload(page, path, column_of_names=None, kind=None):
    page.get_by_role("navigation", name="Main").get_by_text("Lists").click()
    press(page, "Upload a list")
    page.get_by_label("File").set_input_files(path)
    if kind:
        page.get_by_label("What a new source lists").select_option(label=kind)
    press(page, "Upload and preview")
    if column_of_names:
        page.get_by_label("Name (required)").select_option("")
        expect(page.get_by_role("alert").filter(has_text="which is required")).to_be_visible()
        page.get_by_label("Name (required)").select_option(column_of_names)
    expect(page.get_by_text("The first rows")).to_be_visible()
    press(page, "Confirm and store")
    expect(page.get_by_role("link", name="Reconcile this list")).to_be_visible()


def shown_ids(page):
    """Of the record and of its first candidate."""
    return tuple(text.split(" · ")[0] for text in page.locator(".origin .clipped").all_inner_texts()[:2])


def test_from_first_sign_in_to_the_crosswalk(page, tmp_path):
    from_menu(page, "Account", "Sign out")
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")

    lists = generate(600, seed=3)
    lists.left.write_csv(tmp_path / "register.csv")
    lists.right.rename({"name": "known as"}).write_csv(tmp_path / "survey.csv", separator=";")
    upload(page, tmp_path / "survey.csv", "known as")
    upload(page, tmp_path / "register.csv")
    press(page, "Reconcile this list")
    expect(page.get_by_label("and look for it in").locator("option:checked")).to_have_text("survey")
    press(page, "Start the run")
    press(page, "Open the queue")

    outcome = page.locator(".outcome")
    expect(page.get_by_role("heading", name="Why it is held").first).to_be_visible()
    page.evaluate("window.sameDocument = true")
    accepted = shown_ids(page)
    page.keyboard.press("d")
    expect(outcome).to_contain_text("are different")
    page.keyboard.press("u")
    expect(outcome).to_contain_text("Undone")
    assert shown_ids(page) == accepted
    page.keyboard.press("s")
    expect(outcome).to_contain_text("are the same")
    rejected = shown_ids(page)
    page.keyboard.press("n")
    expect(outcome).to_contain_text("has no counterpart")
    assert page.evaluate("window.sameDocument")

    press(page, "register and survey")
    with page.expect_download() as download:
        press(page, "Download the crosswalk")
    with download.value.path().open(encoding="utf-8-sig") as file:
        rows = {(row["left_id"], row["right_id"]): row for row in csv.DictReader(file)}
    assert rows[accepted]["person"] == "admin"
    assert rejected not in rows
    assert len(rows.keys() & set(lists.truth.rows())) > 0.9 * len(rows) > 100


@pytest.mark.parametrize("setup_link", [["--demo"]], indirect=True)
def test_the_demo_queue_fits_the_screen_and_obeys_its_keys(page):
    press(page, "Open the queue")
    expect(page.get_by_text("Made-up data")).to_be_visible()
    for _ in range(100):
        assert page.locator(".desk-body").evaluate("body => body.scrollHeight <= body.clientHeight")
        if page.get_by_role("radio").count() > 1:
            break
        with page.expect_navigation():
            page.keyboard.press("k")

    page.keyboard.press("2")
    expect(page.locator(".evidence").nth(1)).to_be_visible()
    expect(page.locator(".evidence").first).to_be_hidden()
    page.keyboard.press("o")
    expect(page.get_by_role("rowheader", name="latitude")).to_be_visible()
    second = page.locator(".comparison label .name").nth(1).inner_text()
    page.keyboard.press("d")
    expect(page.locator("#announcer")).to_contain_text(f"“{second}” are different")
