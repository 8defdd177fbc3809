"""Reading an existing crosswalk, or a log of verdicts, as verdicts to give."""

import re
from collections.abc import Mapping

import polars as pl

from matching.intake import read_table
from matching.intake.values import as_code, one_line, without_placeholders
from matching.models import RecordList
from packs.errors import InputError
from review import overlay, search
from review.batches.drafts import Item, Plan
from review.inputs import LONGEST_COMMENT
from review.models import Answer, Round, Side

ANSWERS = {
    **dict.fromkeys(
        ["same", "match", "matched", "accepted", "approved", "confirmed", "yes", "y", "true", "1"], Answer.SAME
    ),
    **dict.fromkeys(["different", "no match", "rejected", "no", "n", "false", "0"], Answer.DIFFERENT),
    **dict.fromkeys(["none", "no counterpart"], Answer.NONE),
    "unsure": Answer.UNSURE,
}
MAYBE_ANSWERS = ("answer", "decision", "match", "status")  # headers that count only above some answer
FITTING = 0.5  # the least share of a column's cells that are a list's ids, for it to be taken for them


Row = Mapping[str, str | None]


class _Ids:
    """One list's records by their ids."""

    def __init__(self, record_list: RecordList, side: str, label: str) -> None:
        self.source, self.side, self._label = record_list.source, side, label
        self.known: dict[str, list[tuple[int, int, str]]] = {}
        for key, pk, row, text in record_list.records().values_list("key", "pk", "row", "label"):
            self.known.setdefault(key, []).append((pk, row, text))

    def fits(self, column: pl.Series) -> bool:
        filled = column.drop_nulls()
        return sum(cell in self.known for cell in filled) > FITTING * len(filled)

    def record(self, key: str, row: Row) -> int:
        """The name and the row, where the file gives them as our own crosswalk does, guard against a reused id."""
        found = self.known.get(key)
        if not found:
            raise InputError(f"No record of {self.source} has the id “{key}”.")
        if name := row.get(f"{self.side} {self._label}"):
            named = [each for each in found if search.words(each[2]) == search.words(name)]
            if not named:
                raise InputError(f"The id “{key}” stands for “{found[0][2]}” in {self.source}, not for “{name}”.")
            found = named
        if len(found) > 1:
            found = [each for each in found if str(each[1]) == row.get(f"{self.side} row")]
        if len(found) != 1:
            raise InputError(f"Several records of {self.source} have the id “{key}”.")
        return found[0][0]


def plan(round: Round, data: bytes, filename: str, named: Mapping[str, str]) -> Plan:
    """`named` gives, for a side, the column of its ids if the person chose one."""
    table = read_table(data, filename, round.run.pack)
    first = {_plain(header): header for header in reversed(table.cells.columns)}
    cells = pl.DataFrame({plain: one_line(table.cells[header]) for plain, header in reversed(first.items())})
    headers = {plain: header.replace("\0", "") for plain, header in first.items()}
    lists = round.run.lists
    sides = [_Ids(lists[end], side, _plain(round.run.pack.label)) for end, side in ((0, Side.LEFT), (-1, Side.RIGHT))]
    columns = _id_columns(cells, sides, named, table.cells.columns)
    cells = cells.with_columns(as_code(without_placeholders(cells[column])) for column in columns)
    answers = _answer_column(cells)

    items: dict[object, tuple[int, Item]] = {}
    objections = []
    for number, row in zip(table.rows, cells.iter_rows(named=True), strict=True):
        try:
            if row.get("in force") == "no":
                continue
            item = _item(row, sides, columns, answers)
            question = overlay.key(item.record, item.other or 0), item.answer == Answer.UNSURE
            earlier, said = items.setdefault(question, (number, item))
            if said.answer != item.answer:
                raise InputError(f"Row {earlier} says otherwise about the same records.")
        except InputError as error:
            objections.append((f"Row {number}", str(error)))
    notes = [
        *(
            f"The column “{headers[column]}” holds the ids of {ids.source}."
            for ids, column in zip(sides, columns, strict=True)
        ),
        f"“{headers[answers]}” holds the verdicts." if answers else "Every row is read as “same”.",
        "These verdicts come before the engine’s matches, but not before a person’s verdict.",
        *table.notes,
    ]
    return Plan(
        f"Import {filename}", " ".join(notes), [item for _, item in items.values()], objections, len(objections)
    )


def _plain(header: str) -> str:
    return search.words(re.sub("(?<=[a-z])(?=[A-Z])", " ", header)) or header


def _answer_column(cells: pl.DataFrame) -> str | None:
    if "verdict" in cells:
        return "verdict"
    present = (cells[header].drop_nulls().unique() for header in MAYBE_ANSWERS if header in cells)
    return next((column.name for column in present if any(search.words(cell) in ANSWERS for cell in column)), None)


def _id_columns(cells: pl.DataFrame, sides: list[_Ids], named: Mapping[str, str], headers: list[str]) -> list[str]:
    listing = f"The columns are: {', '.join(header[:60] for header in headers[:30])}."
    options = []
    for ids in sides:
        if (wanted := _plain(named.get(ids.side) or f"{ids.side} id")) in cells:
            options.append([wanted])
        elif named.get(ids.side):
            raise InputError(f"The file has no column “{named[ids.side]}”. {listing}")
        else:
            options.append([column.name for column in cells if ids.fits(as_code(column))])
            if not options[-1]:
                raise InputError(f"No column holds ids of {ids.source}. {listing}")
    pairs = [[left, right] for left in options[0] for right in options[1] if left != right]
    if len(pairs) != 1 and not (len(pairs) == 2 and sides[0].source == sides[1].source):
        raise InputError(f"It is not clear which column holds the ids of which list. Name both. {listing}")
    return pairs[0]


def _item(row: Row, sides: list[_Ids], columns: list[str], answers: str | None) -> Item:
    said = (row[answers] or "") if answers else Answer.SAME.value
    answer = ANSWERS.get(search.words(said))
    if answer is None:
        raise InputError(f"The verdict is {f'“{said}”' if said else 'empty'}, not same, different, none or unsure.")
    records = [ids.record(key, row) for ids, column in zip(sides, columns, strict=True) if (key := row[column])]
    needed = {Answer.NONE: [1], Answer.UNSURE: [1, 2]}.get(answer, [2])
    if len(records) not in needed:
        raise InputError(f"“{answer.value.capitalize()}” needs {'one id' if 1 in needed else 'both ids'}.")
    if len(set(records)) < len(records):
        raise InputError("Both ids name one record.")
    other = records[1] if len(records) > 1 else None
    return Item(records[0], other, answer.value, (row.get("comment") or "")[:LONGEST_COMMENT])
