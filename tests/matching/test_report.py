import csv
import io

import pytest

from tests import steps

FAULTY = (
    "Clinics of Gaya\nid,name,district,latitude,longitude\n"
    + "".join(f"k{n},Post {n},Gaya,11.8{n},9.0{n}\n" for n in range(9))
    + "k0,=1+1,Gaya,0,0\nm,,Gaya,,\nf,Far Post,Gaya,6.5,3.4\nd,POST 1,Gaya,11.81,9.01\n"
)


@pytest.fixture
def faulty(db):
    return steps.store("Faulty", FAULTY)


def test_the_page_counts_each_kind_and_says_what_was_left_out(viewer, faulty):
    page = viewer.get(faulty.get_absolute_url())
    assert [(problem.title, problem.count) for problem in page.context["problems"]] == [
        ("Missing name", 1),
        ("Repeated id", 2),
        ("Unusable point", 1),
        ("Point far from its area", 1),
        ("Likely duplicate", 1),
    ]
    assert "Left out as titles: 1 row" in page.text


@pytest.mark.parametrize(("kind", "rows"), [("repeated-id", [3, 12]), ("", [3, 12, 13, 14, 15]), ("id", [])])
def test_the_rows_of_one_kind_can_be_listed(viewer, faulty, kind, rows):
    page = viewer.get(faulty.get_absolute_url(), {"problems": kind})
    assert [record.row for record, _ in page.context["records"].rows] == rows


def test_the_download_has_every_problem_by_row_and_runs_no_formula(viewer, faulty):
    content = viewer.get(f"{faulty.get_absolute_url()}report/").getvalue().decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(content)))
    assert [(row["row"], row["id"], row["name"], row["problem"]) for row in rows] == [
        ("3", "k0", "Post 0", "Repeated id"),
        ("12", "k0", "'=1+1", "Unusable point"),
        ("12", "k0", "'=1+1", "Repeated id"),
        ("13", "m", "", "Missing name"),
        ("14", "f", "Far Post", "Point far from its area"),
        ("15", "d", "POST 1", "Likely duplicate"),
    ]
    assert rows[-1]["detail"] == "It may be a duplicate of row 4."
    assert "Kept with the point" in rows[-2]["outcome"]


def test_a_far_point_is_kept_and_an_unusable_one_is_shown_in_its_place(viewer, faulty):
    records = viewer.get(faulty.get_absolute_url()).context["records"]
    assert [column.label for column in records.columns] == ["District", "Point"]
    assert [cells[1] for _, cells in records.rows[9:12]] == ["0, 0 (unusable)", "", "6.50000, 3.40000"]


def test_a_sound_list_says_so(viewer, register):
    assert "No problem was found" in viewer.get(register.current_list().get_absolute_url()).text
