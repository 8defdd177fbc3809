import json

from playwright.sync_api import expect

from tests.browser.test_main_job import upload
from tests.steps import NATIONAL


def test_a_delivery_note_is_understood_corrected_and_receipted(page, tmp_path):
    (file := tmp_path / "National.csv").write_text(f"{NATIONAL}N7,Tofawa Clinic,Katsina,Daura,,,0077,Public\n")
    upload(page, file)

    page.get_by_role("navigation", name="Main").get_by_text("Find").click()
    page.wait_for_load_state()
    page.get_by_label("Name or text").fill("Deliver 20 boxes ORS to Tofawa clinic, tel 0803 123 4567")
    page.keyboard.press("Enter")
    answer = page.get_by_role("region", name="Answer")
    expect(answer.get_by_role("heading")).to_have_text("Review")
    expect(answer).to_contain_text("They lie in Kano and Katsina")
    expect(page.get_by_role("region", name="Personal data")).to_contain_text("Nigeria Data Protection Act, 2023")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Tofawa clinic")
    assert page.url.endswith("/find/")

    page.get_by_label("District").fill("Daura")
    page.get_by_role("button", name="Correct and ask again").click()
    expect(answer.get_by_role("heading")).to_have_text("Match")
    expect(page.get_by_text("Both are in “Daura”.")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the signed receipt").click()
    receipt = json.loads(download.value.path().read_text())
    assert (receipt["right"]["id"], receipt["left"]["fields"]["phone"]) == ("N7", {"restricted": None})
    expect(page.get_by_text(receipt["decision_id"])).to_be_visible()
