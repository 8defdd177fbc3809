import pytest


@pytest.mark.parametrize(
    "titles", ["Kano State facilities,,\n,,\n", "Facilities\n\n", "State:,Kano\nDate:,2026\n", "sep=,\n\n", ",,GPS\n\n"]
)
def test_title_rows_are_left_out_with_a_note(table, titles):
    found = table(titles + "id,name,lat\n1,Tofa,12\n2,Rano,11\n")
    assert (found.cells.columns, found.rows.to_list()) == (["id", "name", "lat"], [4, 5])
    assert "The header is on row 3" in found.notes[0]


def test_an_unknown_header_is_not_passed_over_for_a_row_with_one_known_word(table):
    assert table("aaa,bbb,ccc\n1,Tofa,Post\n2,Rano,District\n").rows.to_list() == [2, 3]


def test_the_header_row_can_be_named(table):
    assert table("id,name\nkey,called\n1,Tofa\n", header_row=2).cells.to_dicts() == [{"key": "1", "called": "Tofa"}]


def test_a_file_without_a_header(table):
    assert table("1,Tofa\n", header_row=0).cells.to_dicts() == [{"Column 1": "1", "Column 2": "Tofa"}]


def test_only_empty_rows_and_unnamed_empty_columns_go(table):
    found = table(",name,,note,\n, , ,,\n,\xa0Tofa ,x,,\n\n,Rano,y,,\n")
    assert found.cells.to_dict(as_series=False) == {
        "name": ["Tofa", "Rano"],
        "Column 3": ["x", "y"],
        "note": [None] * 2,
    }
    assert found.rows.to_list() == [3, 5]


def test_every_column_gets_a_header_of_its_own(table):
    found = table("name,District,District,District (2),row,*\nTofa,a,b,c,d,e\n")
    assert found.cells.columns == ["name", "District", "District (2)", "District (2) (2)", "row", "(*)"]


def test_a_header_repeated_among_the_rows_is_left_out_with_a_note(table):
    found = table("id,name\n1,Tofa\nid,name\n2,Rano\n")
    assert (found.rows.to_list(), found.notes) == ([2, 4], ["Left out as repeats of the header: 1 row, first row 3."])


def test_hxl_tags_are_no_record_and_explain_their_columns(records):
    found = records("aaa,bbb,ccc,ddd\n#loc +name,#adm1+name,#geo+lat,#geo+lon\nTofa Post,Kano,12.05,8.27\n")
    assert found.drop("id", "problems").to_dicts() == [
        {"row": 3, "name": "Tofa Post", "admin1": "Kano", "latitude": 12.05, "longitude": 8.27}
    ]
