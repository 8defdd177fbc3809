import pytest

from matching.intake import guess_mapping, swap_points, swapped_against, swapped_in_file, to_records


@pytest.fixture
def point(records):
    def read(*cells):
        header = ["name", "lat", "lon"] if len(cells) == 2 else ["name", "gps"]
        return records([dict(zip(header, ["Tofa", *cells], strict=True))]).select("latitude", "longitude", "problems")

    return lambda *cells: read(*cells).row(0)


@pytest.mark.parametrize(
    "cells",
    [
        ("-12.05", "8.27"),
        ("-12,05", "+008,27"),
        ("−12.05°", "8.27°"),
        ("12.05 S", "8.27E"),
        ("s12.05", "E 8.27"),
        ("12°03'00\"S", "8°16'12\"E"),
        ("12º 03′ 00″ S", "8º 16’ 12” E"),
        ("-12 03 00", "8:16:12"),
        ("S 12°3.0'", "E 8°16,2'"),
        ("-12.05 8.27 480.0 4.5",),
        ("-12.05,8.27",),
        ("(-12.05, 8.27)",),
        ("-12,05; 8,27",),
        ("-12,05 8,27",),
        ("POINT (8.27 -12.05)",),
        ("SRID=4326;Point Z(8.27 -12.05 480)",),
        ("[8.27,-12.05]",),
        ('{"type": "Point", "coordinates": [8.27, -12.05]}',),
        ("12°03'00\"S 8°16'12\"E",),
        ("8.27E, 12.05S",),
        ("S12.05 E8.27",),
        ("-12°03', 8°16'12\"",),
    ],
    ids=" | ".join,
)
def test_ways_to_write_a_point(point, cells):
    assert point(*cells) == (-12.05, 8.27, [])


@pytest.mark.parametrize("west", ["8.27 W", "8.27 O"])
def test_west(point, west):
    assert point("0", west) == (0, -8.27, [])


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (("0", "0.0"), "0, 0 stands for an unknown place"),
        (("118.2", "9"), "the latitude 118.2 is beyond 90 degrees"),
        (("12", "9022547182"), "the longitude 9022547182 is beyond 180 degrees"),
        (("inf", "9"), "the latitude inf is beyond 90 degrees"),
        (("12.05", ""), "it has only a latitude"),
        (("n/a", "8.27"), "it has only a longitude"),
        (("near the market", "8.27"), 'the latitude "near the market" cannot be read'),
        (("12°75'", "8.27"), 'the latitude "12°75\'" cannot be read'),
        (("12.05", "8. 27"), 'the longitude "8. 27" cannot be read'),
        (("-12.05 N", "8.27"), 'the latitude "-12.05 N" cannot be read'),
    ],
)
def test_an_unusable_point_is_left_out_with_its_cause(point, cells, cause):
    assert point(*cells) == (None, None, [f"The point is left out: {cause}."])


@pytest.mark.parametrize("nothing", ["", "NaN", "NA", "#N/A", "-"])
def test_a_missing_point_is_no_problem(point, nothing):
    assert point(nothing, nothing) == (None, None, [])


def test_a_bad_cell_among_points_in_one_cell(records):
    found = records("name;gps\nA;12 8\nB;12,05\nC;\nD;11 8\n")
    assert found["latitude"].to_list() == [12, None, None, 11]
    assert found["problems"].list.len().to_list() == [0, 1, 0, 0]


@pytest.mark.parametrize(
    "text", ["name,lat,lon\nA,121.5,14.5\n", "name,lat,lon\nA,121.5E,14.5N\n", "name,gps\nA,121.5 14.5\n"]
)
def test_swapped_columns_are_noticed_and_can_be_put_back(table, place, text):
    found = table(text)
    mapping = guess_mapping(found, place)
    fixed = swap_points(mapping, place)
    assert swapped_in_file(found, mapping, place)
    assert not swapped_in_file(found, fixed, place)
    assert to_records(found, fixed, place).select("latitude", "longitude").row(0) == (14.5, 121.5)


def test_a_swap_within_range_shows_beside_another_list(records, place):
    rows = "".join(f"Post {n},{-1 - n / 50},{36 + n / 50}\n" for n in range(10))
    right, swapped = records("name,lat,lon\n" + rows), records("name,lon,lat\n" + rows)
    assert swapped_against(swapped, right, place)
    assert not swapped_against(right, right, place)
    assert not swapped_against(right, records("name\nTofa\n"), place)


def test_one_impossible_point_does_not_make_the_columns_swapped(table, place):
    found = table("name,lat,lon\nTofa,12.05,8.27\nGaya,118.2,9.0\n")
    assert not swapped_in_file(found, guess_mapping(found, place), place)
