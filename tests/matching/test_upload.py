import io

import pytest
import xlsxwriter
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from matching.models import Reading, RecordList, Source, Upload, UploadPart
from matching.uploads import UNCONFIRMED_KEPT
from matching.work import PRESUMED_DEAD, revive_all
from tests import steps
from tests.matching.intake.books import ods, xls


def upload(admin, content, filename="clinics.csv", **form):
    file = SimpleUploadedFile(filename, content.encode() if isinstance(content, str) else content)
    return admin.post("/lists/upload/", {"file": file, "pack": "place", **form}, follow=True)


def confirm(admin, preview, **form):
    page = admin.post(preview.request["PATH_INFO"], {"confirm": "", **form}, follow=True)
    steps.work()
    return page


def mapping(preview):
    return preview.context["preview"].columns.mapping()


def test_the_preview_has_the_columns_mapped_and_stores_nothing(admin):
    preview = upload(admin, steps.REGISTER)
    assert mapping(preview) == {"id": "id", "name": "name", "admin2": "district"}
    assert "Gyaranya Health Post" in preview.text
    assert "Kept, but not compared: beds" in preview.text
    assert not Source.objects.exists()


def test_confirming_stores_every_original_column_in_the_background(admin):
    assert "Storing the list" in confirm(admin, upload(admin, steps.REGISTER), name="Register").text
    stored = RecordList.objects.get()
    assert (stored.source.name, stored.size, stored.created_by) == ("Register", 4, admin.user)
    assert stored.columns == ["id", "name", "district", "beds"]
    record = stored.records()[1]
    assert (record.key, record.row, record.cells) == ("A2", 3, ["A2", "Tofawa Clinic", "Sumaila", "10"])
    assert record.values == {"name": "Tofawa Clinic", "admin2": "Sumaila"}
    assert admin.get(f"/lists/{stored.pk}/progress/")["HX-Refresh"] == "true"


def test_a_corrected_mapping_is_used_and_remembered(admin):
    confirm(admin, upload(admin, steps.REGISTER), **{"column-name": "name", "column-admin3": "district"})
    assert RecordList.objects.get().fields == ["name", "admin3"]
    again = upload(admin, steps.REGISTER, source=Source.objects.get().pk)
    assert mapping(again) == {"name": "name", "admin3": "district"}


def test_a_required_field_needs_its_column(admin):
    assert "which is required" in confirm(admin, upload(admin, steps.REGISTER), **{"column-id": "id"}).text
    assert not RecordList.objects.exists()


def test_the_reading_can_be_overridden(admin):
    preview = upload(admin, "name,town\nname,district\nTofawa Clinic,Gaya\n")
    confirm(admin, preview, header_row=2, separator=",", encoding="utf-8")
    assert RecordList.objects.get().columns == ["name", "district"]


def workbook(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        for name, cells in sheets.items():
            book.add_worksheet(name).write_column(0, 0, cells)
    return file.getvalue()


def reread(admin, preview, **options):
    """The preview once a worker has read the file with these options."""
    assert "Waiting for a worker" in admin.get(preview.request["PATH_INFO"], options).text
    steps.work()
    return admin.get(preview.request["PATH_INFO"], options)


def test_a_sheet_can_be_chosen(admin):
    file = workbook(Old=["name", "Tofawa Clinic", "Gaya Clinic"], New=["name", "Zangomari Hospital"])
    preview = reread(admin, upload(admin, file, "clinics.xlsx"))
    assert "Old (found)" in preview.text and '<option value="New">' in preview.text
    assert list(preview.context["preview"].options.fields) == ["sheet", "header_row"]
    confirm(admin, reread(admin, preview, sheet="New"), sheet="New")
    assert RecordList.objects.get().records().get().label == "Zangomari Hospital"


def test_the_other_sheets_are_offered_when_the_first_is_a_cover(admin):
    preview = reread(admin, upload(admin, workbook(Cover=["Ministry"], Data=["name", "Tofawa"]), "clinics.xlsx"))
    assert "no rows below it" in preview.text and '<option value="Data">' in preview.text


@pytest.mark.parametrize("content", [xls([["name"], ["Tofawa"]]), ods([["name"], ["Tofawa"]])], ids=["xls", "ods"])
def test_other_workbooks_are_stored(admin, content):
    confirm(admin, reread(admin, upload(admin, content, "clinics")))
    assert RecordList.objects.get().records().get().label == "Tofawa"


def test_json_has_only_an_encoding_to_choose(admin):
    preview = upload(admin, '[{"name": "Tofawa"}]', "clinics.json")
    assert list(preview.context["preview"].options.fields) == ["encoding"]


def test_one_column_with_commas_can_be_kept_whole(admin):
    preview = upload(admin, "name\nSt. Mary's, Annex\nTofawa\n")
    assert "set the separator to none" in preview.text and '<option value="none">' in preview.text
    confirm(admin, preview, separator="none")
    assert [record.label for record in RecordList.objects.get().records()] == ["St. Mary's, Annex", "Tofawa"]


@pytest.fixture
def large(monkeypatch):
    """A file that counts as large, comes in several parts, and is previewed from a sample."""
    monkeypatch.setattr("matching.uploads.READ_AT_ONCE_BYTES", 100)
    monkeypatch.setattr("matching.uploads.PART_BYTES", 101)
    monkeypatch.setattr("matching.samples.SPREAD_ROWS", 10)
    return "Clinics\nid,name,district\n" + "".join(f"{n:04},Santé {n},Gaya\n" for n in range(200))


def test_a_large_file_is_read_by_a_worker_and_by_no_request(admin, large):
    preview = upload(admin, large)
    assert "Confirm and store" not in preview.text
    preview = reread(admin, preview)
    assert "200 rows and 3 columns" in preview.text and "The header is on row 2" in preview.text
    assert preview.context["preview"].sample.table.cells.height < 25
    changed = admin.post(preview.request["PATH_INFO"], {"column-name": "district"})
    assert changed.context["preview"].is_sound and Reading.objects.count() == 1
    confirm(admin, preview)
    stored = RecordList.objects.get()
    assert [record.cells for record in stored.records()] == [[f"{n:04}", f"Santé {n}", "Gaya"] for n in range(200)]
    assert not Reading.objects.exists()


def test_a_large_file_cannot_be_confirmed_unseen(admin, large):
    assert "Reading the file" in confirm(admin, upload(admin, large)).text
    assert not RecordList.objects.exists()


def test_a_worker_refuses_a_file_past_a_limit_in_words(admin, large, monkeypatch):
    monkeypatch.setattr("matching.intake.limits.MAX_ROWS", 100)
    assert "more than the limit of 100 rows" in reread(admin, upload(admin, large)).text


def test_a_reading_that_a_dead_worker_left_is_taken_over(admin, large):
    preview = upload(admin, large)
    DBTaskResult.objects.all().delete()
    Reading.objects.update(status="running", attempt=1, heartbeat=timezone.now() - 2 * PRESUMED_DEAD)
    revive_all()
    steps.work()
    assert "200 rows" in admin.get(preview.request["PATH_INFO"]).text


def test_an_upload_that_no_one_confirms_is_deleted_with_its_parts(admin, large):
    upload(admin, large)
    Upload.objects.update(created_at=timezone.now() - 2 * UNCONFIRMED_KEPT)
    upload(admin, "name\nTofawa")
    steps.work()
    assert (Upload.objects.count(), UploadPart.objects.count(), Reading.objects.count()) == (1, 1, 0)


def swap(admin, preview):
    columns = {f"column-{target}": header for target, header in mapping(preview).items()}
    return admin.post(preview.request["PATH_INFO"], {"swap": "", **columns})


def test_points_that_are_only_possible_swapped_get_the_fix(admin):
    preview = upload(admin, "name,lat,lon\nTondo Clinic,120.97,14.61\n")
    assert "look swapped" in preview.text and "120.97, 14.61 (unusable)" in preview.text
    fixed = swap(admin, preview)
    assert mapping(fixed) == {"name": "name", "latitude": "lon", "longitude": "lat"}
    assert "look swapped" not in fixed.text and "14.61000, 120.97000" in fixed.text


def test_points_that_only_fit_a_stored_list_swapped_get_the_fix(admin):
    swapped = steps.SWEEP.replace("latitude,longitude", "longitude,latitude")
    assert "look swapped" not in upload(admin, swapped).text
    steps.store("Sweep", steps.SWEEP)
    preview = upload(admin, swapped)
    assert "look swapped" in preview.text
    assert "look swapped" not in swap(admin, preview).text


@pytest.mark.parametrize(("content", "cause"), [(b"%PDF-1.7", "is a PDF"), (b"", "is empty")])
def test_a_file_that_cannot_be_read_is_refused_in_words(admin, content, cause):
    assert cause in upload(admin, content).text


def test_a_file_over_the_limit_is_refused(admin, monkeypatch):
    monkeypatch.setattr("matching.intake.limits.MAX_BYTES", 10)
    assert "larger than the limit" in upload(admin, steps.REGISTER).context["form"].errors["file"][0]


def test_a_new_source_cannot_take_the_name_of_another(admin, register):
    assert "A source has this name" in confirm(admin, upload(admin, steps.SURVEY), name="register").text
    assert RecordList.objects.count() == 1


def test_confirming_twice_stores_one_list(admin):
    preview = upload(admin, steps.REGISTER)
    confirm(admin, preview)
    confirm(admin, preview)
    assert RecordList.objects.count() == 1


def test_a_source_stores_one_list_at_a_time(admin):
    waiting = steps.queue_list("Register", steps.REGISTER)
    assert "still being stored" in confirm(admin, upload(admin, steps.REGISTER, source=waiting.source_id)).text


def test_a_null_character_cannot_break_the_database(admin):
    confirm(admin, upload(admin, '[{"name": "Tofawa\\u0000 Clinic", "no\\u0000te": "a\\u0000"}]', "clinics.json"))
    assert RecordList.objects.get().records().get().label == "Tofawa Clinic"


def test_a_pack_with_no_name_and_no_point(admin):
    preview = upload(admin, "Title,Year\nOn joins,1994\n,1995\n", pack="publication")
    assert "latitude" not in preview.text
    confirm(admin, preview)
    url = RecordList.objects.get().get_absolute_url()
    assert "Missing title" in admin.get(url).text
    assert b"row,id,title,problem" in admin.get(f"{url}report/").getvalue()
