import io
import json

import pytest
import xlsxwriter

from matching.intake import ReadOptions, guess_mapping, read_table, to_records
from packs.pack import load_pack


@pytest.fixture
def place():
    return load_pack("place")


@pytest.fixture
def table(place):
    """Reads bytes, text, or anything else as JSON."""

    def read(content, filename="list.csv", **options):
        if not isinstance(content, str | bytes):
            content = json.dumps(content)
        data = content.encode() if isinstance(content, str) else content
        return read_table(data, filename, place, ReadOptions(**options))

    return read


@pytest.fixture
def records(table, place):
    def read(content, **options):
        found = table(content, **options)
        return to_records(found, guess_mapping(found, place), place)

    return read


@pytest.fixture
def xlsx():
    """Makes a workbook from each sheet's rows. `finish` is handed the workbook before it is closed."""

    def make(finish=lambda book: None, **sheets):
        file = io.BytesIO()
        with xlsxwriter.Workbook(file) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for number, row in enumerate(rows):
                    sheet.write_row(number, 0, row)
            finish(book)
        return file.getvalue()

    return make
