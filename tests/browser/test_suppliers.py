import csv

from playwright.sync_api import expect

from tests.browser.test_main_job import press, shown_ids, upload

LEDGER = """id,Supplier name,Street address,Tel
L1,Zorba Pharma Ltd,"31 Quill Road, Ikoyi",+234 803 555 0101
L2,Atlas Logistics,,
L3,Tivplog Stores,4 Nuzgid Close,0803 555 0177
"""
TENDERS = """id,Vendor,Address,Phone number
T1,Zorba Pharmaceuticals,"31 Quill Rd, Ikoyi, Lagos",0803 555 0101
T2,Atlas Freight Solutions,9 Fyardob Way,
T3,Wumbef Chemists,70 Krojmex Avenue,0803 555 0142
"""


def test_two_supplier_lists_are_reconciled(page, tmp_path):
    for name, text in (("tenders", TENDERS), ("ledger", LEDGER)):
        (tmp_path / f"{name}.csv").write_text(text)
        upload(page, tmp_path / f"{name}.csv", kind="Organisations")
    press(page, "Reconcile this list")
    page.get_by_label("and look for it in").select_option(label="tenders")
    press(page, "Start the run")
    press(page, "Open the queue")

    expect(page.get_by_text("Nothing else confirms the likeness").first).to_be_visible()
    assert shown_ids(page) == ("L2", "T2")
    page.keyboard.press("s")
    expect(page.locator(".outcome")).to_contain_text("are the same")

    page.get_by_role("link", name="ledger and tenders").first.click()
    with page.expect_download() as download:
        press(page, "Download the crosswalk")
    with download.value.path().open(encoding="utf-8-sig") as file:
        rows = {(row["left_id"], row["right_id"]): row["person"] for row in csv.DictReader(file)}
    assert rows == {("L1", "T1"): "", ("L2", "T2"): "admin"}
