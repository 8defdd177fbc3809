from playwright.sync_api import expect

from tests.browser.test_lexicon import REGISTER, SURVEY
from tests.browser.test_main_job import press, upload


def test_a_decision_is_signed_and_checked_and_its_run_replayed(page, tmp_path):
    for name, text in (("survey", SURVEY), ("register", REGISTER)):
        (tmp_path / f"{name}.csv").write_text(text)
        upload(page, tmp_path / f"{name}.csv")
    press(page, "Reconcile this list")
    page.get_by_label("and look for it in").select_option(label="survey")
    press(page, "Start the run")
    page.get_by_role("button", name="Replay").click()
    expect(page.get_by_text("Identical.")).to_be_visible()

    press(page, "Open the queue")
    page.get_by_role("link", name="Receipt of the engine’s decision").click()
    page.get_by_role("button", name="Sign", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download", exact=True).click()
    press(page, "receipts page")
    page.get_by_label("Receipts", exact=True).set_input_files(download.value.path())
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_text("A trusted key made each signature")).to_be_visible()
