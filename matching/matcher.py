"""The engine for Python programs. It needs neither Django nor a database.

matcher = Matcher.from_similarities({"name": ["levenshtein"], "description~name": ["partial"]})
matches = matcher.predict(left, right)
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import polars as pl

from matching.engine.arrays import Floats, Ints, earlier_equals
from matching.engine.comparisons.nearest import NEAREST
from matching.engine.job import Job, Settings
from matching.engine.lists import with_made_fields
from matching.engine.pipeline import Run, run
from matching.engine.reasons import REASONS
from matching.engine.similarities import SIMILARITIES, Similarity, Values
from matching.pairs_file import named
from packs.checks import with_options
from packs.compared import Compared
from packs.errors import InputError
from packs.lexicon import Lexicon, shipped_lexicon
from packs.pack import Pack, build_pack, load_pack

__all__ = ["InputError", "Matcher", "Settings", "Similarity", "Values"]

Table = Any
"""A polars or pandas DataFrame, a list of dicts, or a dict of columns."""

Own = Callable[[str, str], float | None] | type[Similarity]
"""A function of two values, which gives 0 to 1 or None, or a `Similarity` that works on whole columns."""


def _as_kind(name: str, own: Own) -> type[Similarity]:
    if isinstance(own, type):
        return own
    function = own

    class Called(Similarity):
        floor = 0.0

        def between(self, x: Ints, y: Ints) -> Floats:
            texts = self.values.written
            alike = np.array(list(map(function, texts.gather(x), texts.gather(y))), np.float64)
            if ((alike < 0) | (alike > 1)).any():
                raise InputError(f"The similarity {name!r} must give a number from 0 to 1, or None.")
            return alike

    return Called


def _as_text(column: pl.Series) -> pl.Series:
    """A column of whole numbers that has gaps is often held as floats, and 1999.0 is to equal 1999."""
    text = (column.fill_nan(None) if column.dtype.is_float() else column).cast(pl.String)
    return (text.str.strip_suffix(".0") if column.dtype.is_float() else text).str.strip_chars().replace("", None)


def _records(table: Table, pack: Pack, side: str) -> pl.DataFrame:
    if hasattr(table, "notna"):  # pandas, which polars reads only with pyarrow
        table = table.astype(object).where(table.notna(), None).to_dict("list")
    frame = table if isinstance(table, pl.DataFrame) else pl.DataFrame(table, strict=False, infer_schema_length=None)
    frame = frame if frame.width else pl.DataFrame(schema={pack.label: pl.String})
    ids = frame["id"] if "id" in frame else pl.int_range(frame.height, eager=True).alias("id")
    texts = pl.DataFrame([ids, *(_as_text(frame[each.name]) for each in pack.fields if each.name in frame)])
    texts = with_made_fields(texts, pack)
    if missing := [each.name for each in pack.fields if each.required and each.name not in texts]:
        raise InputError(f"The {side} table has no column {missing[0]!r}. It has: {', '.join(frame.columns)}.")
    return texts if pack.label in texts else texts.with_columns(pl.lit(None, pl.String).alias(pack.label))


@dataclass(frozen=True)
class Matcher:
    """Columns are found by the names of the pack's fields. Without an `id` column, a record's id is its position."""

    pack: Pack
    lexicon: Lexicon
    settings: Settings = field(default_factory=Settings)
    similarities: dict[str, type[Similarity]] = field(default_factory=dict)

    @classmethod
    def from_pack(cls, pack: str | Pack, lexicon: Lexicon | None = None, settings: Settings | None = None) -> Self:
        pack = load_pack(pack) if isinstance(pack, str) else pack
        return cls(pack, lexicon or shipped_lexicon(pack), settings or Settings())

    @classmethod
    def from_similarities(
        cls,
        similarities: Mapping[str, Sequence[str] | Mapping[str, Any]],
        own: Mapping[str, Own] | None = None,
        lexicon: Lexicon | None = None,
        settings: Settings | None = None,
    ) -> Self:
        """`similarities` is what a pack has under that key, and may also name those in `own`.

        The first field names a record in the results. Only pairs that agree somewhat in it teach a run.
        """
        kinds = {name: _as_kind(name, function) for name, function in (own or {}).items()}
        if taken := sorted(kinds.keys() & {*SIMILARITIES, "rarity", "habit"}):
            raise InputError(f"The name {taken[0]!r} is taken. Give your similarity another.")
        declared = {text: with_options(list(by) if isinstance(by, tuple) else by) for text, by in similarities.items()}
        names = list(dict.fromkeys(name for text in declared for name in Compared.parse(text).fields))
        if not names:
            raise InputError("Give similarities for at least one field.")
        if isinstance(first := declared[text := next(iter(declared))], dict):
            declared[text] = {"vouches": True} | first
        fields = {name: {"label": name.replace("_", " ").capitalize(), "kind": "text"} for name in names}
        data = {"title": "Records", "noun": "record", "label": names[0], "fields": fields, "similarities": declared}
        return cls(build_pack("records", data, kinds), lexicon or Lexicon(), settings or Settings(), kinds)

    def _job(self, left: Table, right: Table | None) -> Job:
        tables = {"left": left} if right is None else {"left": left, "right": right}
        one, *others = (_records(table, self.pack, side) for side, table in tables.items())
        for spec in (spec for spec in self.pack.comparisons if spec["kind"] == "field" and not self.pack.based_on):
            for name in Compared.parse(spec["field"]).fields:
                if one.height and not any(name in records and records[name].count() for records in (one, *others)):
                    raise InputError(f"Neither table has values in a column {name!r}.")
        other = others[0] if others else None
        return Job(self.pack, self.lexicon, one, other, self.settings, similarities=self.similarities)

    def predict(self, left: Table, right: Table | None = None) -> pl.DataFrame:
        """The matches and the pairs to review. Without `right`, those within `left`."""
        job = self._job(left, right)
        return _shown(job, run(job).pairs.filter(pl.col("decision") != "no_match"))

    def suggest(self, left: Table, right: Table | None = None, count: int = 3) -> pl.DataFrame:
        """Each left record's best `count` candidates, whatever their decision, with their `rank` from 1."""
        if count < 1:
            raise InputError("The count must be at least 1.")
        job = self._job(left, right)
        searches = [
            spec | {"nearest": max(spec.get("nearest", NEAREST), count)} if spec["kind"] == "nearest" else spec
            for spec in self.pack.comparisons
        ]
        pairs = Run(replace(job, pack=replace(self.pack, comparisons=tuple(searches)))).ranked()
        if right is None:
            pairs = pl.concat([pairs, pairs.with_columns(left="right", right="left")])
        pairs = pairs.sort("left", "probability", "log_odds", descending=[False, True, True], maintain_order=True)
        rank = pl.Series("rank", earlier_equals(pairs["left"].to_numpy()) + 1)
        return _shown(job, pairs.filter(rank <= count)).insert_column(2, rank.filter(rank <= count))


def _shown(job: Job, pairs: pl.DataFrame) -> pl.DataFrame:
    pairs = pairs.sort("left", "probability", descending=[False, True], maintain_order=True)
    table = pairs.with_columns(
        pl.col("reason").replace(REASONS), **named(job, "left", pairs["left"]), **named(job, "right", pairs["right"])
    )
    return table.select(
        "left_id", "right_id", "decision", "probability", "reason", "left_name", "right_name", "evidence"
    )
