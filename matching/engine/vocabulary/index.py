"""Where each word stands in a list, so that a page can say at once which records an entry touches."""

from bisect import bisect_left
from io import BytesIO

import numpy as np
import polars as pl

from matching.engine.arrays import Ints, Mask, find
from matching.engine.text import plain
from matching.engine.vocabulary.glossary import Glossary, series
from packs.entries import AREA_PAIRS
from packs.lexicon import Entry
from packs.pack import Pack

SLOTS = 1 << 12  # a place is a record's position times this, plus the word's slot in that record
FIELD_SLOTS = 1 << 6
WORDED_KINDS = ("name", "names", "category", "text")

# What an indexed text starts with.
IN_NAME, IN_AREA, WHOLE_AREA = "n ", "a ", "= "


def index_words(records: pl.DataFrame, pack: Pack) -> bytes:
    parts = [pl.DataFrame(schema={"text": pl.String, "at": pl.Int64})]
    start = pl.int_range(records.height, eager=True) * SLOTS
    for number, field in enumerate(f for f in pack.fields if f.name in records and f.kind in (*WORDED_KINDS, "area")):
        cells = pl.DataFrame({"text": records[field.name], "at": start + number * FIELD_SLOTS}).drop_nulls()
        words = cells.with_columns(plain(cells["text"]).str.split(" ").list.head(FIELD_SLOTS - 1))
        words = words.with_columns(at=pl.int_ranges("at", pl.col("at") + pl.col("text").list.len()))
        mark = IN_AREA if field.kind == "area" else IN_NAME
        parts.append(words.explode("text", "at").with_columns(text=mark + pl.col("text")))
        if field.kind == "area":
            parts.append(cells.with_columns(text=WHOLE_AREA + pl.col("text")))
    file = BytesIO()
    pl.concat(parts).sort("at").group_by("text").agg("at").sort("text").write_parquet(file)
    return file.getvalue()


class WordIndex:
    def __init__(self, data: bytes) -> None:
        table = pl.read_parquet(data)
        self._texts = table["text"].to_list()
        self._starts = np.append(0, np.cumsum(table["at"].list.len().to_numpy(), dtype=np.int64))
        self._places = table["at"].explode(keep_nulls=False).to_numpy()
        self._size = int(self._places.max(initial=0)) // SLOTS + 1
        self._area_rows = table["text"].str.starts_with(WHOLE_AREA).arg_true()
        self._written_areas = table["text"].gather(self._area_rows).str.strip_prefix(WHOLE_AREA)
        self._areas: tuple[Glossary, pl.Series] | None = None

    def _row(self, row: int) -> Ints:
        return self._places[self._starts[row] : self._starts[row + 1]]

    def _word(self, text: str) -> Ints:
        row = bisect_left(self._texts, text)
        return self._row(row) if row < len(self._texts) and self._texts[row] == text else self._places[:0]

    def _phrase(self, mark: str, words: list[str]) -> Ints:
        found = self._word(mark + words[0]) if words else self._places[:0]
        for offset, word in enumerate(words[1:], 1):
            found = found[find(self._word(mark + word), found + offset) >= 0]
        return found

    def _whole_areas(self, glossary: Glossary, names: list[str]) -> list[Ints]:
        known = self._areas
        if known is None or known[0] is not glossary:
            known = self._areas = glossary, series(glossary.areas(self._written_areas))
        return [self._row(row) for row in self._area_rows.filter(known[1].is_in(names))]

    def _records(self, places: list[Ints]) -> Mask:
        found = np.zeros(self._size, bool)
        for some in places:
            found[some // SLOTS] = True
        return found

    def having(self, phrase: str) -> Mask:
        """The records that have a plain phrase as it is, other than in an area."""
        return self._records([self._phrase(IN_NAME, phrase.split())])

    def touched_by(self, entry: Entry, glossary: Glossary) -> Mask:
        """The records that have the entry's token, written out or within an abbreviation."""
        if entry.section in AREA_PAIRS:
            return self._records(
                self._whole_areas(glossary, list(glossary.area_pairs.get(entry) or glossary.ends_of([entry])[0]))
            )
        token = glossary.token_of(entry)
        written = {token, *glossary.short_for.get(token, ())}
        phrases = [*map(str.split, written), *map(list, filter(glossary.is_spelt_out, written))]
        marks = {"area_words": [IN_AREA], "generic_tokens": [IN_NAME], "spelling_variants": [IN_NAME]}
        where = marks.get(entry.section, [IN_NAME, IN_AREA])
        return self._records([self._phrase(mark, words) for mark in where for words in phrases])
