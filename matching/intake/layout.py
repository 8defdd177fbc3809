"""Find the table in a grid: its header, its rows and its columns."""

import re
from dataclasses import replace
from statistics import median_high

import polars as pl

from matching.intake.grid import tidy, unique_headers
from matching.intake.headers import vocabulary
from matching.intake.table import ReadOptions, Table
from packs.errors import InputError
from packs.pack import Pack

HEADER_WITHIN = 50  # rows that are not empty
SCORED_COLUMNS = 100
HXL_TAG = re.compile(r"#[a-z]\w*(\s*\+\w+)*", re.IGNORECASE)

Row = tuple[str | None, ...]


def lay_out(grid: pl.DataFrame, pack: Pack, options: ReadOptions) -> Table:
    body = tidy(grid).with_row_index("row", 1).filter(pl.any_horizontal(pl.exclude("row").is_not_null()))
    if body.is_empty():
        raise InputError("The file is empty.")
    number = _find_header(body, pack) if options.header_row is None else options.header_row
    titles = _header(body, number)
    notes = []
    if above := body["row"].head(number).lt(number).sum():
        notes.append(f"The header is on row {number}. Left out as titles: {_count(int(above))} above it.")
    body = body.slice(int(above) + bool(number))

    tags: Row = (None,) * len(titles)
    if body.height and all(HXL_TAG.fullmatch(cell) for cell in body.row(0)[1:] if cell):
        notes.append(f"Row {body['row'][0]} holds HXL tags, and is read as part of the header.")
        tags, body = body.row(0)[1:], body.slice(1)
    if sum(map(bool, titles)) > 1:
        repeats = body.select(
            pl.all_horizontal(pl.nth(index).eq_missing(title) for index, title in enumerate(titles, 1))
        ).to_series()
        if repeats.any():
            first = body["row"].filter(repeats)[0]
            notes.append(f"Left out as repeats of the header: {_count(int(repeats.sum()))}, first row {first}.")
            body = body.filter(~repeats)
    if body.is_empty():
        raise InputError(f"The file has a header on row {number}, but no rows below it.")

    headers = unique_headers([title or tag for title, tag in zip(titles, tags, strict=True)])
    columns = [column.alias(header) for column, header in zip(body.drop("row"), headers, strict=True)]
    return Table(
        cells=pl.DataFrame([column for column, title in zip(columns, titles, strict=True) if title or column.count()]),
        rows=body["row"].cast(pl.Int64),
        options=replace(options, header_row=number),
        notes=notes,
        titles={header: [name for name in names if name] for header, *names in zip(headers, titles, tags, strict=True)},
        overlong=_overlong(columns, titles),
    )


def _count(rows: int) -> str:
    return "1 row" if rows == 1 else f"{rows:,} rows"


def _header(body: pl.DataFrame, number: int) -> Row:
    if number == 0:
        return (None,) * (body.width - 1)
    if not 0 < number <= body["row"][-1] or number not in body["row"]:
        raise InputError(f"Row {number} is empty, so it cannot be the header. The last row is {body['row'][-1]}.")
    return body.filter(pl.col("row") == number).row(0)[1:]


def _find_header(body: pl.DataFrame, pack: Pack) -> int:
    """The first row that is about as wide as the table, unless another one plainly reads more like a header."""
    rows: dict[int, list[str]] = {row[0]: [cell for cell in row[1:] if cell] for row in body.head(HEADER_WITHIN).rows()}
    usual = median_high(map(len, rows.values()))
    first = next(number for number, cells in rows.items() if len(cells) > usual / 2)
    known = vocabulary(pack)
    scores = {first: known.count(rows[first][:SCORED_COLUMNS])}
    if scores[first] > max(2, len(rows[first]) / 2):
        return first
    for number, cells in rows.items():
        score = known.count(cells[:SCORED_COLUMNS])
        if (score > 1 or score == len(cells) >= usual) and not all(map(HXL_TAG.fullmatch, cells)):
            scores[number] = score
    above = [cells for number, cells in rows.items() if number == first - 1]
    if not any(scores.values()) and above and known.count(above[0]) == len(above[0]) == 1:
        return first - 1  # the header of a single column, whose text holds the separator
    return max(scores, key=lambda number: (scores[number], len(rows[number]) if scores[number] > 1 else 0))


def _overlong(columns: list[pl.Series], titles: Row) -> pl.Series | None:
    """Cells past the last header are an unnamed column if most rows have them, and otherwise a sign of a shift."""
    last = max((index for index, title in enumerate(titles) if title), default=len(titles))
    rare = [column for column in columns[last + 1 :] if 0 < column.count() <= len(column) / 2]
    return pl.DataFrame(rare).select(pl.any_horizontal(pl.all().is_not_null())).to_series() if rare else None
