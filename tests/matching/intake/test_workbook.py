import sys
from datetime import date

import pytest

from matching.intake import read_table
from packs.errors import InputError
from tests.matching.intake.books import ods, xls, zipped

ROWS = [["code", "name", "lat"], [20417, "Tofa", 12.05]]
CELLS = [{"code": "20417", "name": "Tofa", "lat": "12.05"}]


def test_each_format_is_told_by_its_content(table, xlsx):
    assert [table(data, "list.txt").cells.to_dicts() for data in (xlsx(A=ROWS), xls(ROWS), ods(ROWS))] == [CELLS] * 3


def test_cells_read_as_they_are_shown(table, xlsx):
    def add_date(book):
        book.worksheets()[0].write_datetime(1, 5, date(2026, 3, 1), book.add_format({"num_format": "d/m/yy"}))

    found = table(xlsx(add_date, A=[list("abcdef"), ["0071", 2348012345678, 0, True, 'Ɗan "A",\nB']]))
    assert found.cells.row(0) == ("0071", "2348012345678", "0", "TRUE", 'Ɗan "A",\nB', "2026-03-01")


def test_row_numbers_are_the_sheets(table, xlsx):
    found = table(xlsx(A=[[], [None, "Facilities"], [], *([None, *row] for row in ROWS)]))
    assert (found.cells.to_dicts(), found.rows.to_list(), found.options.header_row) == (CELLS, [5], 4)


def test_the_first_sheet_is_read_and_the_others_are_named(table, xlsx):
    data = xlsx(Blank=[], Old=ROWS, New=[["name"], ["Rano"]])
    found = table(data)
    assert (found.options.sheet, found.sheets) == ("Old", ["Blank", "Old", "New"])
    assert found.notes == ["Read the sheet Old. The other sheets are: Blank, New."]
    assert table(data, sheet="New").cells.rows() == [("Rano",)]
    with pytest.raises(InputError, match=r"no sheet named 'Newer'\. Its sheets are: Blank, Old, New"):
        table(data, sheet="Newer")


def test_a_hidden_sheet_is_passed_over(table, xlsx):
    def hide(book):
        book.worksheets()[1].activate()
        book.worksheets()[0].hide()

    assert table(xlsx(hide, Lookups=[["name"], ["x"]], List=ROWS)).options.sheet == "List"


def test_a_cell_merged_downwards_counts_for_each_row(table, xlsx):
    rows = [["district", "name"], [None, "A"], [None, "B"], [None, "C"]]
    found = table(xlsx(lambda book: book.worksheets()[0].merge_range("A2:A3", "Tofa"), A=rows))
    assert found.cells["district"].to_list() == ["Tofa", "Tofa", None]


@pytest.mark.parametrize(
    "cell", ["XFD1048576", pytest.param("CA1048576", marks=pytest.mark.skipif(sys.platform != "linux", reason="Linux"))]
)
def test_one_far_off_cell_is_refused_before_memory_is_spent(table, xlsx, cell):
    with pytest.raises(InputError, match="stray cells"):
        table(xlsx(lambda book: book.worksheets()[0].write(cell, "x"), A=ROWS))


def test_what_is_no_workbook_is_refused(table, xlsx):
    for data, cause in [
        (xlsx(A=ROWS)[:900], "damaged"),
        (xls(ROWS)[:900], "workbook"),
        (zipped({"list.csv": "name\nTofa"}), "zip archive"),
        (xlsx(A=[]), "empty"),
    ]:
        with pytest.raises(InputError, match=cause):
            table(data)


def test_progress_is_told_for_workbooks_and_json(place, xlsx):
    shares = []
    read_table(xlsx(A=ROWS), "list.xlsx", place, progress=shares.append)
    read_table(b'[{"name": "Tofa"}, {"name": "Rano"}]', "list.json", place, progress=shares.append)
    assert shares == [1, 0.5, 1]
