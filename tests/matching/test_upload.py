import io

import pytest
import xlsxwriter
from django.core.files.uploadedfile import SimpleUploadedFile

from matching.models import RecordList, Source
from tests import steps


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


def test_a_sheet_can_be_chosen(admin):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        book.add_worksheet("Old").write_column(0, 0, ["name", "Tofawa Clinic", "Gaya Clinic"])
        book.add_worksheet("New").write_column(0, 0, ["name", "Zangomari Hospital"])
    preview = upload(admin, file.getvalue(), "clinics.xlsx")
    assert '<option value="New">' in preview.text
    confirm(admin, preview, sheet="New")
    assert RecordList.objects.get().records().get().label == "Zangomari Hospital"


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
