from playwright.sync_api import expect

from tests.browser.test_main_job import from_menu, press, upload

LEDGER = "id,Supplier name,Licence\nL1,Zorba Pharma Ltd,PCN-4471\nL2,Atlas Logistics Ltd,PCN-9902\n"
TENDERS = "id,Vendor,Licence\nT1,Zorba Pharma,PCN-4471\nT2,Atlas Logistics,PCN-1230\n"


def test_an_admin_copies_a_pack_edits_it_in_the_form_and_runs_with_it(page, tmp_path):
    from_menu(page, "Set-up", "Packs")
    press(page, "Copy Organisations")
    page.get_by_label("Title").fill("Suppliers")
    press(page, "Copy and edit")

    page.get_by_label("New field").fill("Licence")
    press(page, "Add the field")
    page.get_by_label("Compare", exact=True).select_option(label="Licence")
    press(page, "Add the similarity")
    page.get_by_label("Hold a pair where").select_option(label="Licence: exactly equal")
    page.get_by_label("Note for the history").fill("Hold suppliers whose licences differ")
    press(page, "Save a new version")
    expect(page.locator("ins").last).to_contain_text("differs: licence.exact")

    for name, text in (("tenders", TENDERS), ("ledger", LEDGER)):
        (tmp_path / f"{name}.csv").write_text(text)
        upload(page, tmp_path / f"{name}.csv", kind="Suppliers")
    press(page, "Reconcile this list")
    expect(page.locator("#id_veto_km")).to_have_count(0)
    page.get_by_label("and look for it in").select_option(label="tenders")
    press(page, "Start the run")
    expect(page.get_by_role("link", name="Suppliers, version 2")).to_be_visible()
    press(page, "Open the queue")
    expect(page.locator("tr.holds")).to_contain_text("Licence")
