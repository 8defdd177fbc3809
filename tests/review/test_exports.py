import json
import zipfile
from io import BytesIO

import pytest

from matching import uploads
from matching.intake import guess_mapping, read_table, to_records
from packs.pack import load_pack
from review.exports.catalogue import offers
from tests import steps
from tests.steps import export, exported_rows, say

UNITS = """id,name,state,district,parent id,latitude,longitude
Aaaaaaaaaa1,Gyaranya Health Post,kn Kano,kn Sumaila,Pppppppppp1,11.53,8.96
Bbbbbbbbbb7,Tofawa Clinic,kn Kano,kn Gaya,Pppppppppp2,,
Cccccccccc4,Zango Hospital,Katsina,Daura,Pppppppppp3,,
"""


def read_back(content):
    pack = load_pack("place")
    table = read_table(content, "export", pack)
    return to_records(table, guess_mapping(table, pack), pack)


@pytest.fixture
def dhis2(engine, db):
    engine.pairs = [
        ("Aaaaaaaaaa1", "S1", "match", 0.9),
        ("Bbbbbbbbbb7", "S2", "match", 0.9),
        ("Cccccccccc4", "S4", "review", 0.5),
    ]
    return steps.reconcile(steps.store("DHIS2", UNITS).source, steps.store("Sweep", steps.SWEEP).source)


@pytest.mark.parametrize("kind", ["dhis2", "deduped"])
def test_every_offer_can_be_made_by_a_viewer_and_read_again(request, viewer, kind):
    reconciliation = request.getfixturevalue(kind)
    for offer in offers(steps.current(reconciliation)):
        for format in offer.formats:
            page, content = export(viewer, reconciliation, offer.kind, format, side=offer.side)
            made = page.context["export"]
            assert (made.status, made.size) == ("done", len(content))
            if made.rows and format != "xlsx":
                assert read_table(content, made.filename, load_pack("place")).cells.height == made.rows


def test_a_record_in_review_or_unsure_is_never_exported_as_new(analyst, regional):
    say(analyst, regional, "S7", "unsure")
    say(analyst, regional, "S5", "none")
    rows = exported_rows(analyst, regional, "unmatched", side="right")
    assert [(row["id"], row["decided_by"]) for row in rows] == [("S5", "person"), ("S6", "engine")]
    assert "Left out as in review or marked unsure: 3." in export(analyst, regional, "unmatched", side="right")[0].text
    master = {row["records"]: row["attention"] for row in exported_rows(analyst, regional, "master")}
    assert master.keys().isdisjoint({"Sweep: S3", "Sweep: S4", "Sweep: S7"})
    assert (master["National: N3"], master["Sweep: S6"]) == ("in review", "")


@pytest.mark.parametrize("format", ["csv", "xlsx", "geojson"])
def test_an_unmatched_list_loads_back_in_with_its_formulas_and_zeros(viewer, regional, format):
    [record] = read_back(export(viewer, regional, "unmatched", format, side="left")[1]).to_dicts()
    assert (record["id"], record["problems"]) == ("N6", [])
    assert record.items() >= steps.case(regional, "N6").record.values.items()


@pytest.mark.parametrize("format", ["csv", "xlsx", "geojson", "mcsd"])
def test_the_master_list_loads_back_in(viewer, regional, format):
    records = read_back(export(viewer, regional, "master", format)[1])
    first = records.drop("row", "id", "problems").row(0, named=True)
    assert first == steps.case(regional, "N1").record.values | {"type": "Health post"}
    assert records["id"].str.contains(r"^E\d{6}$").all()


def test_formulas_stay_text(viewer, regional):
    [row] = exported_rows(viewer, regional, "unmatched", side="left")
    assert (row["name"], row["code"], row["owner"]) == ("'=Rimaye Clinic", "0076", "'@home")
    sheet = zipfile.ZipFile(BytesIO(export(viewer, regional, "unmatched", "xlsx", side="left")[1])).read(
        "xl/worksheets/sheet1.xml"
    )
    assert b"<t>=Rimaye Clinic</t>" in sheet
    assert b"<t>0076</t>" in sheet
    assert b"<f>" not in sheet


def test_disagreements(viewer, regional):
    rows = exported_rows(viewer, regional, "disagreements")
    assert [(row["left_id"], row["field"], row["right_value"], row["km_apart"]) for row in rows] == [
        ("N1", "Name", "Gyaranya HP", ""),
        ("N1", "Point", "11.53510, 8.96010", "0.556"),
    ]


def test_points_fill_blanks_only_unless_asked(viewer, regional):
    assert [(row["id"], row["latitude"]) for row in exported_rows(viewer, regional, "points", side="left")] == [
        ("N2", "11.8701")
    ]
    rows = exported_rows(viewer, regional, "points", side="left", overwrite="on")
    assert [(row["id"], row["moved_km"]) for row in rows] == [("N1", "0.556"), ("N2", "")]


def test_dhis2_points_go_by_uid_with_the_longitude_first(viewer, dhis2):
    [feature] = json.loads(export(viewer, dhis2, "dhis2-points", "geojson", side="left")[1])["features"]
    assert (feature["id"], feature["geometry"]) == ("Bbbbbbbbbb7", {"type": "Point", "coordinates": [9.0001, 11.8701]})


def test_new_dhis2_units_get_their_parent_from_their_area_and_a_lasting_uid(viewer, dhis2):
    rows = exported_rows(viewer, dhis2, "dhis2-units", side="left")
    assert [[cell for index, cell in enumerate(row.values()) if index in (0, 3, 9, 10)] for row in rows] == [
        ["Kwandarawa Clinic", "Pppppppppp1", "POINT", "[8.9711,11.5421]"],
        ["Dambo Clinic", "Pppppppppp2", "NONE", ""],
        ["Ɗan Rimi Sabuwa", "Pppppppppp3", "POINT", "[8.3401,13.0501]"],
    ]
    *again, orphan = exported_rows(viewer, dhis2, "dhis2-units", side="left", parent="Rrrrrrrrrr1")
    assert (again, orphan["Parent UID"]) == (rows, "Rrrrrrrrrr1")
    first = read_back(export(viewer, dhis2, "dhis2-units", side="left")[1]).row(0, named=True)
    assert (first["id"], first["name"], first["latitude"], first["longitude"]) == (
        rows[0]["UID"],
        "Kwandarawa Clinic",
        11.5421,
        8.9711,
    )


def test_a_known_duplicate_does_not_become_a_second_dhis2_unit(viewer, engine, dhis2):
    engine.pairs = [("S1", "S3", "match", 0.9), ("S5", "S6", "match", 0.9)]
    steps.reconcile(dhis2.right_source, dhis2.right_source)
    assert [row["Name"] for row in exported_rows(viewer, dhis2, "dhis2-units", side="left")] == ["Dambo Clinic"]


def test_a_closed_facility_does_not_become_a_dhis2_unit(viewer, engine, dhis2):
    engine.pairs = []
    survey = steps.store("Later survey", "name\nTofawa Clinic (closed)\nDambo Clinic\n").source
    reconciliation = steps.reconcile(dhis2.left_source, survey)
    rows = exported_rows(viewer, reconciliation, "dhis2-units", side="left", parent="Rrrrrrrrrr1")
    assert [row["Name"] for row in rows] == ["Dambo Clinic"]


def test_a_list_without_uids_is_offered_no_dhis2_file(viewer, regional):
    page = viewer.post(steps.url("exports", regional), {"kind": "dhis2-units", "format": "csv", "side": "left"})
    assert "has no such export" in page.text
    assert "DHIS2" not in page.text


def test_an_mcsd_facility_is_a_location_and_its_organization(viewer, regional):
    bundle = json.loads(export(viewer, regional, "master", "mcsd")[1])
    organization, location = bundle["entry"][:2]
    assert location["resource"]["managingOrganization"] == {"reference": organization["fullUrl"]}
    assert location["resource"]["position"] == {"longitude": 8.9601, "latitude": 11.5301}
    for entry in bundle["entry"]:
        resource = entry["resource"]
        assert entry["request"] == {"method": "PUT", "url": f"{resource['resourceType']}/{resource['id']}"}
        assert resource["type"][0]["coding"][0]["code"] == "facility"
        assert len(resource["type"]) > 1
        assert all(resource.values())


def test_a_long_crosswalk_is_made_in_the_background(viewer, linked, monkeypatch):
    monkeypatch.setattr("review.views.exports.AT_ONCE_UP_TO", 5)
    assert steps.finished(viewer, viewer.get(steps.url("crosswalk", linked))).context["export"].rows == 1


def test_a_facility_whose_name_says_closed_is_not_active(viewer, engine, survey):
    names = "name\nTofawa Clinic (CLOSED)\nDambo Clinic - not in use\nRimi Enclosed Clinic\nCS Ferme Kasapa\n"
    reconciliation = steps.reconcile(steps.store("Register", names).source, survey)
    page, content = export(viewer, reconciliation, "master", "mcsd")
    resources = [entry["resource"] for entry in json.loads(content)["entry"]]
    closed = {"Tofawa Clinic (CLOSED)", "Dambo Clinic - not in use"}
    assert {each["name"] for each in resources if each.get("status") == "inactive"} == closed
    assert {each["name"] for each in resources if each.get("active") is False} == closed
    assert "Marked inactive because their name says that they are closed: 2." in page.text


@pytest.fixture
def newer_sweep(engine, regional):
    """A list in which S3 is respelt, and which only a search for duplicates has used."""
    engine.pairs = []
    newer = steps.store("Sweep", steps.SWEEP.replace("Kwandarawa", "Kwandarawah"))
    steps.reconcile(newer.source, newer.source)
    return newer


def test_a_master_list_has_no_record_that_its_run_never_compared(viewer, regional, newer_sweep):
    asked = viewer.post(steps.url("exports", regional), {"kind": "master", "format": "csv"})
    assert "another list of Sweep" in steps.finished(viewer, asked).text
    steps.run_again(regional)
    assert "Kwandarawah Clinic" in [row["name"] for row in exported_rows(viewer, regional, "master")]


def test_a_withdrawn_list_leaves_the_master_list_with_the_next_run(admin, regional, newer_sweep):
    uploads.withdraw(newer_sweep, admin.user)
    steps.run_again(regional)
    assert "Kwandarawa Clinic" in [row["name"] for row in exported_rows(admin, regional, "master")]
