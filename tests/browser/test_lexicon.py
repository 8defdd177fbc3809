from playwright.sync_api import expect

from tests.browser.test_main_job import from_menu, press, upload

REGISTER = "id,name,district\nA1,Gyaranya Health Post,Sumaila\nA2,Kwandarawa Clinic Annex,Gaya\n"
SURVEY = "id,name,district\nB1,Gyaranya Health Post,Sumaila\nB2,Kwandarawa Clinic Anx,Gaya\n"


def test_from_a_held_pair_to_a_match_by_an_abbreviation_and_back(page, tmp_path):
    for name, text in (("survey", SURVEY), ("register", REGISTER)):
        (tmp_path / f"{name}.csv").write_text(text)
        upload(page, tmp_path / f"{name}.csv")
    press(page, "Reconcile this list")
    page.get_by_label("and look for it in").select_option(label="survey")
    press(page, "Start the run")
    press(page, "Open the queue")
    held = page.get_by_role("heading", name="Why it is held")
    expect(held).to_be_visible()
    case = page.url

    dialog = page.get_by_role("dialog")
    page.get_by_role("link", name="Anx", exact=True).click()
    expect(dialog.get_by_label("Stands for")).to_be_focused()
    page.keyboard.type("annex")
    expect(dialog).to_contain_text("read as kwandarawa clinic annex")
    page.keyboard.press("Enter")
    expect(dialog.get_by_role("button", name="Back to the case")).to_be_focused()
    page.keyboard.press("s")  # not a verdict while the dialog is open
    assert page.url == case

    press(page, "Preview and publish")
    moved = page.get_by_role("group").filter(has_text="1 pair that your entries touch")
    expect(moved).to_contain_text("Kwandarawa Clinic Anx")
    expect(moved).to_contain_text("→ Match")
    page.get_by_label("What changes, and why").fill("Anx is an annex")
    press(page, "Publish version 2")
    press(page, "Re-run with version 2")
    expect(page.get_by_text("Places lexicon, version 2")).to_be_visible()

    page.goto(case)
    expect(page.get_by_role("heading", name="Why it is a match")).to_be_visible()
    page.get_by_role("link", name="anx → annex").click()
    expect(dialog).to_contain_text("Last changed by admin")
    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()

    from_menu(page, "Set-up", "Lexicons")
    press(page, "Places lexicon")
    press(page, "History")
    press(page, "Revert to this")
    press(page, "Revert to version 1")
    press(page, "Re-run with version 3")
    expect(page.get_by_text("Places lexicon, version 3")).to_be_visible()
    page.goto(case)
    expect(held).to_be_visible()
