import io
from dataclasses import asdict

import polars as pl
import pytest

from matching.spreadsheet import write_csv
from packs.errors import InputError

ROWS = [("1", "Centre de Santé d’Abalak"), ("2", "Posto de Saúde São João")]


def written(separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in [("id", "name"), *ROWS])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
def test_encodings_and_separators_are_found(table, encoding, separator):
    found = table(written(separator).encode(encoding))
    assert (found.cells.columns, found.cells.rows(), found.options.separator) == (["id", "name"], ROWS, separator)


def test_utf_8_with_a_single_odd_character_is_not_taken_for_windows_1252(records):
    text = "name,latitude,longitude\nTofa Health Post,12.0512,8.2701\nDaura Maternity,−13.0301,8.3201\n"
    assert records(text)["latitude"].to_list() == [12.0512, -13.0301]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_line_ends(table, end):
    assert table(written(end=end)).cells.rows() == ROWS


def test_the_options_found_read_the_file_the_same_way_again(table):
    data = ("Facilities\n" + written(";")).encode("utf-16")
    found = table(data)
    assert asdict(found.options) == {"encoding": "utf-16", "separator": ";", "header_row": 2, "sheet": None}
    assert table(data, **asdict(found.options)).cells.rows() == ROWS


def test_encoding_and_separator_can_be_named(table):
    assert table("id~name\n1~Больница".encode("cp1251"), encoding="cp1251", separator="~").cells.rows() == [
        ("1", "Больница")
    ]


@pytest.mark.parametrize(
    "text", ['name\n"St. Mary\'s, Annex"\nTofa\nRano\n', '"name"\n"St. Mary\'s, Annex"\n"Tofa"\n"Rano"']
)
def test_one_column(table, text):
    assert table(text).cells["name"].to_list() == ["St. Mary's, Annex", "Tofa", "Rano"]


@pytest.mark.parametrize("rest", ["Tofa\nRano\n", "Tofa, Kano\nRano, Kano\n"])
def test_one_column_with_bare_commas_is_never_split_unasked(records, rest):
    text = f"name\nSt. Mary's, Annex\n{rest}"
    with pytest.raises(InputError, match=r"row 2 has ',' in it.*separator to none"):
        records(text)
    assert records(text, separator=",")["name"][0] == "St. Mary's"
    assert records(text, separator="")["name"][0] == "St. Mary's, Annex"


def test_a_line_break_in_a_cell_stays_in_its_row(table):
    found = table('name,address\nTofa,"Market Road\nTofa"\n\nRano,\n')
    assert found.cells.rows() == [("Tofa", "Market Road\nTofa"), ("Rano", None)]
    assert found.rows.to_list() == [2, 4]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ('Mile 5" Post', 'Mile 5" Post'),
        ('"The ""New"" Clinic"', 'The "New" Clinic'),
        (' "Tofa, Annex"', "Tofa, Annex"),
        ('"Mama" Clinic', "Mama Clinic"),
        ("'Yan Kaba", "'Yan Kaba"),
        ("Tofa\0", "Tofa"),
    ],
)
def test_odd_characters_swallow_no_rows(table, cell, value):
    assert table(f"id,name\n1,{cell}\n2,{cell}\n3,Rano\n").cells["name"].to_list() == [value, value, "Rano"]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('id,name\n1,"Tofa\n2,Rano\n', 2),
        ('id,name\n1,"Tofa\n2,Rano\n3,"Kura, Annex"\n', 2),
        ('id,name\n1,"Tofa\nAnnex"\n2,"Rano', 4),
        ('id,name,type\n1,"Tofa\nAnnex","Clinic\n2,Rano,Clinic\n', 3),
        ('id,name\n1,"Tofa\n' + "2,Rano\n" * 30_000, 2),
    ],
    ids=["to the end", "to the next quote", "last line", "after a line break", "long file"],
)
def test_an_unclosed_quote_is_refused_with_its_line(table, text, line):
    with pytest.raises(InputError, match=f"opens on line {line} "):
        table(text)


def test_a_late_row_with_extra_cells_keeps_them_and_is_flagged(table, records):
    text = "id,name\n" + "".join(f"{n},Post {n}\n" for n in range(80)) + "80,Tofa, Annex\n81\n"
    assert table(text).cells.tail(2).rows() == [("80", "Tofa", "Annex"), ("81", None, None)]
    assert "more cells than the header" in records(text)["problems"][80][0]


def test_text_that_begins_like_a_compressed_file(table):
    assert table("x^2,name\n4,Tofa\n").cells.rows() == [("4", "Tofa")]


def test_an_export_loads_back_in(table):
    original = pl.DataFrame({"name": ["=1+1", "'=x", "'Yan Kaba"], "+phone": ["+234 80", "-", "@home"]})
    file = io.BytesIO()
    write_csv(original, file)
    assert table(file.getvalue()).cells.equals(original)


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (b"", {}, "empty"),
        (b",,\n,,\n", {}, "empty"),
        (b"id,name\n", {}, "no rows below"),
        (b"%PDF-1.7", {}, "a PDF"),
        (b"<html><table>", {}, "web page"),
        ("id,name\n1,Tofa".encode("utf-16-le"), {}, "UTF-16"),
        (b"name\nSant\xe9", {"encoding": "utf-8"}, "not in the encoding utf-8"),
        (b"name\nTofa", {"encoding": "klingon"}, "no encoding named"),
        (b"name\nTofa", {"separator": "::"}, "cannot be a separator"),
        (b"name\nTofa", {"header_row": 9}, "Row 9 is empty"),
        (b"name\nTofa", {"header_row": -1}, "Row -1 is empty"),
    ],
)
def test_refusals_name_their_cause(table, data, options, cause):
    with pytest.raises(InputError, match=cause):
        table(data, **options)
