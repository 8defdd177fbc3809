"""From verdicts to a better run, and back."""

import json
import re

from playwright.sync_api import expect

from tests.browser.conftest import PATIENCE_MS
from tests.browser.test_main_job import press, upload
from tests.browser.test_workbench import tab
from tests.review.scorers import lists


def matched(page):
    return page.locator(".figures .matched b").first


def test_teach_activate_run_and_go_back(page, tmp_path):
    left, right = lists.files()
    for name, text in [("census", right), ("clinics", left), ("known", lists.crosswalk(range(45)))]:
        (tmp_path / f"{name}.csv").write_text(text)
    upload(page, tmp_path / "census.csv")
    upload(page, tmp_path / "clinics.csv")
    press(page, "Reconcile this list")
    page.get_by_label("and look for it in").select_option(label="census")
    press(page, "Start the run")
    expect(matched(page)).to_have_text("90")
    tab(page, "Scorer")
    expect(page.get_by_text("A training starts by itself after 25 more verdicts")).to_be_visible()

    tab(page, "Verdicts")
    press(page, "Import a crosswalk")
    page.get_by_label("File").set_input_files(tmp_path / "known.csv")
    press(page, "Upload and preview")
    press(page, "Give 45 verdicts")
    expect(page.get_by_role("button", name="Undo all of them")).to_be_visible()
    tab(page, "Overview")
    for _ in range(PATIENCE_MS // 500):
        if page.get_by_text("A better scorer is ready").count():
            break
        page.wait_for_timeout(500)
        page.reload()
    expect(matched(page)).to_have_text("75")

    press(page, "See what it would change")
    expect(page.locator(".gist")).to_contain_text(re.compile(r"would match \d+ fewer pairs"))
    expect(page.get_by_role("img", name="Precision against recall")).to_be_visible()
    page.get_by_role("table", name="Where reviews start").get_by_label("0.25").check()
    press(page, "Use these and run")
    expect(page.get_by_text(re.compile(r"match at [\d.]+, review at 0.25"))).to_be_visible()
    expect(page.get_by_text("from 45 answers (version 2)")).to_be_visible()
    assert 60 <= int(matched(page).inner_text()) <= 65

    tab(page, "Scorer")
    with page.expect_download() as download:
        press(page, "Download the scorer")
    assert json.loads(download.value.path().read_bytes())["verdicts"] == 45
    press(page, "Go back to version 1")
    expect(page.get_by_role("heading", name="In use: Unlabelled weights (version 3)")).to_be_visible()
    press(page, "Start a run")
    press(page, "Start the run")
    expect(page.get_by_text("match at 0.85, review at 0.1")).to_be_visible()
    assert int(matched(page).inner_text()) > 65
