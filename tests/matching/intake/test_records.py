import pytest


def test_codes_stay_text(records):
    assert records("id,name\n0071,A\n71,B\n4e12,C\nNA,D\n")["id"].to_list() == ["0071", "71", "4e12", "NA"]


@pytest.mark.parametrize(("second", "wanted"), [("8.0", ["7", "8"]), ("7.1", ["7.0", "7.1"])])
def test_a_point_and_zero_goes_only_from_whole_numbers(records, second, wanted):
    assert records(f"id,name\n7.0,A\n{second},B\n")["id"].to_list() == wanted


def test_text_is_one_tidy_line(records):
    found = records('name,type\n" Centre  de\nSante\u0301\u200b\xa0A ",N/A\nNa,Post\n')
    assert found.select("name", "type").rows() == [("Centre de Santé A", None), ("Na", "Post")]


def test_without_ids_the_row_number_serves(records):
    assert records("name\nTofa\n\nRano\n").select("id", "row", "problems").rows() == [("2", 2, []), ("4", 4, [])]


def test_rows_with_problems_are_kept(records):
    assert records("id,name\n7,Tofa\n7,\n,Kura\n8,Rano\n").select("id", "problems").rows() == [
        ("7", ["The id 7 is also on row 3."]),
        ("7", ["The name is missing.", "The id 7 is also on row 2."]),
        ("4", ["The id is missing, so the row number stands for it."]),
        ("8", []),
    ]


def test_likely_duplicates_share_name_and_place(records):
    found = records("name,district\nSt. Anne Clinic,Tofa\nSt Anne Clinic,Rano\nST ANNE CLINIC,Tofa\n")
    assert found["problems"].to_list() == [[], [], ["It may be a duplicate of row 2."]]


def test_points_far_from_their_area(records):
    near = "".join(f"Post {n},Tofa,12.0{n},8.2{n}\n" for n in range(10))
    found = records(f"name,district,lat,lon\n{near}Far,Tofa,6.5,3.4\nTurned,Tofa,8.25,12.05\nAlone,Ikeja,6.5,3.4\n")
    assert found["problems"].to_list()[9:] == [
        [],
        ["The point lies far from the others of its area."],
        ["The point lies far from the others, but would fit with its two numbers swapped."],
        [],
    ]
