from arche_site.audit.models import Event
from tests import steps
from tests.review.api.calling import file

CONTACTS = "id,name,where,phone\n1,Tofawa Clinic,Gaya,08031234567\n1,,Gaya,\n"


def test_the_guess_can_be_changed_in_part(as_admin):
    upload = {"upload_id": as_admin("upload_file", file=file(CONTACTS))["id"]}
    guess = as_admin("preview_upload", **upload)
    assert (guess["mapping"], guess["unmapped"]) == ({"id": "id", "name": "name", "phone": "phone"}, ["where"])
    choices = {"mapping": {"admin2": "where", "phone": None}, "restricted": {"phone": True}}
    assert as_admin("preview_upload", **upload, **choices)["records"][0]["values"]["admin2"] == "Gaya"
    stored = as_admin("confirm_upload", **upload, **choices, name="Contacts")
    assert as_admin.refused("list_records", list_id=stored["id"])["error"] == "not_ready"
    steps.work()
    stored = as_admin("confirm_upload", **upload)
    assert (stored["status"], stored["source_name"], stored["restricted_columns"]) == ("done", "Contacts", ["phone"])
    assert stored["mapping"] == {"id": "id", "name": "name", "admin2": "where"}
    assert len(stored["problems"]) == 2
    assert len(as_admin("list_sources")["items"]) == 1
    assert Event.objects.get(action="File uploaded").person == "admin"


def test_a_newer_list_keeps_its_subjects_and_what_is_restricted(as_admin, as_viewer):
    first = as_admin.store(steps.REGISTER, restricted={"beds": True})
    upload = as_admin("upload_file", file=file(steps.REGISTER.encode("utf-16")), source=first["source"])
    second = as_admin("confirm_upload", upload_id=upload["id"], restricted={"district": True})
    old, new = (as_viewer.all("list_records", list_id=each["id"], limit=3) for each in (first, second))
    assert [row["subject"] for row in new] == [row["subject"] for row in old]
    assert new[0]["cells"] == {"id": "A1", "name": "Gyaranya Health Post", "district": None, "beds": None}
    assert as_viewer("get_source", source_id=first["source"])["current_list"] == second["id"]
    as_admin("withdraw_list", list_id=second["id"])
    assert as_viewer("get_source", source_id=first["source"])["current_list"] == first["id"]


def test_refusals_name_their_cause(as_admin, register):
    upload = {"upload_id": as_admin("upload_file", file=file(CONTACTS))["id"]}
    for choices, cause in [
        ({"mapping": {"name": "title"}}, "no column 'title'"),
        ({"mapping": {"nome": "name"}}, "no field 'nome'"),
        ({"mapping": {"name": None}}, "which is required"),
        ({"restricted": {"fone": True}}, "no column 'fone'"),
        ({"restricted": {"name": True}}, "restricted"),
        ({"encoding": "ebcdic"}, "encoding:"),
        ({"name": "REGISTER"}, "A source has this name"),
    ]:
        assert cause in as_admin.refused("confirm_upload", **upload, **choices)["message"]
    broken = {"upload_id": as_admin("upload_file", file=file('id,name\n1,"Tofawa\n'))["id"]}
    assert as_admin("preview_upload", **broken)["refusal"] == as_admin.refused("confirm_upload", **broken)["message"]
    assert "empty" in as_admin.refused("upload_file", file=file(""))["fields"]["file"]
    assert "mapping" in as_admin.refused("upload_file", file=file(CONTACTS), mapping="{}")["fields"]


def test_points_that_look_swapped_need_an_answer(as_admin):
    text = "name,latitude,longitude\n" + "".join(f"Clinic {n},120.{n},14.{n}\n" for n in range(1, 30))
    upload = {"upload_id": as_admin("upload_file", file=file(text))["id"]}
    assert "swap_points" in as_admin.refused("confirm_upload", **upload)["fields"]
    stored = as_admin("confirm_upload", **upload, swap_points=True)
    assert as_admin("list_records", list_id=stored["id"])["items"][0]["values"]["latitude"] == 14.1


def test_a_large_file_is_read_by_a_worker(as_admin, monkeypatch):
    monkeypatch.setattr("matching.uploads.READ_AT_ONCE_BYTES", 10)
    upload = {"upload_id": as_admin("upload_file", file=file(steps.REGISTER))["id"]}
    assert as_admin.refused("confirm_upload", **upload)["error"] == "not_ready"
    assert as_admin("preview_upload", **upload)["rows"] == 4


def test_records_are_found_by_id_and_by_problem(as_admin):
    stored = {"list_id": as_admin.store(steps.REGISTER + "A5,,Gaya,\n")["id"]}
    for wanted, expected in (({"id": "A3"}, ["A3"]), ({"problem": "any"}, ["A5"])):
        assert [row["id"] for row in as_admin.all("list_records", **stored, **wanted)] == expected
