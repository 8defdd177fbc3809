import pytest

from tests import steps

pytestmark = pytest.mark.django_db


def carried(*uploads):
    """For each record of the last upload, its position in the first, or None."""
    lists = [steps.store("Register", text.replace("|", "\n")) for text in uploads]
    positions = {record.subject_id: index for index, record in enumerate(lists[0].records())}
    return [positions.get(record.subject_id) for record in lists[-1].records()]


def test_a_resorted_list_without_ids():
    assert carried("name|Tofawa|Gyaranya", "name|GYARANYA|Zangomari|Tofawa") == [1, None, 0]


def test_an_id_that_is_reused_for_another_place():
    assert carried("id,name|x7,Tofawa|k2,Gyaranya", "id,name|x7,Zangomari|k2,Gyaranya") == [None, 1]


def test_real_ids_tell_twins_apart():
    assert carried("id,name|x7,Tofawa|k2,Tofawa", "id,name|k2,Tofawa|x7,Tofawa") == [1, 0]


def test_row_numbers_do_not():
    assert carried("id,name|1,Tofawa|2,Tofawa|3,Gaya", "id,name|1,Gaya|2,Tofawa|3,Tofawa") == [2, None, None]


def test_a_twin_that_lost_its_sibling_is_still_ambiguous():
    assert carried("name,type|Tofawa,a|Tofawa,b", "name,type|Tofawa,b") == [None]


def test_only_a_change_in_an_identifying_field_makes_a_new_subject():
    before = "name,district,type|Tofawa,Gaya,Clinic|Gyaranya,Gaya,Clinic"
    assert carried(before, "name,district,type|Tofawa,Gaya,Hospital|Gyaranya,Sumaila,Clinic") == [0, None]


def test_a_column_that_only_one_upload_has_changes_nothing():
    assert carried("name|Tofawa|Gyaranya", "name,district|Tofawa,Gaya|Gyaranya,Gaya") == [0, 1]


def test_a_record_that_was_missing_from_one_upload_returns():
    assert carried("name|Tofawa|Gyaranya", "name|Tofawa", "name|Gyaranya|Tofawa") == [1, 0]


def test_another_source_shares_no_subject():
    one, other = steps.store("One", steps.REGISTER), steps.store("Other", steps.REGISTER)
    assert not other.records().filter(subject__in=one.records().values("subject")).exists()
    assert one.digest == other.digest


@pytest.mark.parametrize("step", [1, -1])
def test_an_upload_without_a_column_is_no_bridge_to_a_namesake_elsewhere(step):
    earlier = ["name|Tofawa|Gyaranya", "name,district|Tofawa,Gaya|Gyaranya,Gaya"][::step]
    assert carried(*earlier, "name,district|Tofawa,Daura|Gyaranya,Gaya") == [None, 1]


@pytest.mark.parametrize(
    "layout",
    [
        "name,type|Tofawa,{}|Tofawa,{}|,|Gaya,c|Daura,d",
        "id,name,type|1,Tofawa,{}|2,Tofawa,{}|,,|4,Gaya,c|5,Daura,d",
        "id,name,type|1,Tofawa,{}|2,Tofawa,{}|3,Gaya,c|,Daura,d",
        "id,name,type|,Tofawa,{}|,Tofawa,{}|x7,Gaya,c|k2,Daura,d",
    ],
)
def test_an_empty_row_or_id_does_not_make_row_numbers_real_ids(layout):
    assert carried(layout.format("a", "b"), layout.format("b", "a")) == [None, None, 2, 3]


def test_a_namesake_in_another_ward_is_another_place():
    header = "id,name,district,ward"
    assert carried(f"{header}|x7,Health Post,Tofa,Doka", f"{header}|k2,Health Post,Tofa,Lambu") == [None]
