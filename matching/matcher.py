"""The engine for Python programs. It needs neither Django nor a database.

matcher = Matcher.from_similarities({"name": ["levenshtein"], "description~name": ["partial"]})
matches = matcher.fit(left, right, verdicts).predict(left, right)
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import polars as pl

from matching.answers import read_lessons, read_truth, read_verdicts
from matching.encoders import load_encoder
from matching.engine.arrays import Floats, Ints, earlier_equals
from matching.engine.comparisons.nearest import NEAREST
from matching.engine.evaluation import figures, outcomes
from matching.engine.job import Job, Settings
from matching.engine.learning.lessons import completed
from matching.engine.learning.scorer import LEARNERS
from matching.engine.learning.training import train
from matching.engine.pipeline import Run, run
from matching.engine.reasons import REASONS
from matching.engine.similarities import SIMILARITIES, Similarity, Values
from matching.pairs_file import named
from matching.tables import Table, as_cells, as_ids, as_records, as_verdict_cells
from packs.checks import with_options
from packs.compared import Compared
from packs.errors import InputError
from packs.lexicon import Lexicon, shipped_lexicon
from packs.pack import Pack, build_pack, pack_named

__all__ = ["InputError", "Matcher", "Settings", "Similarity", "Values"]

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
            alike = np.array(list(map(function, texts.gather(x), texts.gather(y), strict=True)), np.float64)
            if ((alike < 0) | (alike > 1)).any():
                raise InputError(f"The similarity {name!r} must give a number from 0 to 1, or None.")
            return alike

    return Called


@dataclass(frozen=True)
class Matcher:
    """Columns are found by the names of the pack's fields. Without an `id` column, a record's id is its position."""

    pack: Pack
    lexicon: Lexicon
    settings: Settings = field(default_factory=Settings)
    similarities: dict[str, type[Similarity]] = field(default_factory=dict)
    encoder: str | None = None  # a sentence encoder's name or folder
    scorer: dict[str, Any] | None = None  # what `fit` learned, as plain JSON; None for the unlabelled weights
    learned: str = ""  # which scorer `fit` chose, and why

    @classmethod
    def from_pack(
        cls,
        pack: str | Pack,
        lexicon: Lexicon | None = None,
        settings: Settings | None = None,
        encoder: str | None = None,
    ) -> Self:
        pack = pack_named(pack) if isinstance(pack, str) else pack
        return cls(pack, lexicon or shipped_lexicon(pack), settings or Settings(), encoder=encoder)

    @classmethod
    def from_similarities(
        cls,
        similarities: Mapping[str, Sequence[str] | Mapping[str, Any]],
        own: Mapping[str, Own] | None = None,
        lexicon: Lexicon | None = None,
        settings: Settings | None = None,
        encoder: str | None = None,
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
        return cls(build_pack("records", data, kinds), lexicon or Lexicon(), settings or Settings(), kinds, encoder)

    def _job(self, left: Table, right: Table | None, verdicts: Table | None = None) -> Job:
        tables = {"left": left} if right is None else {"left": left, "right": right}
        one, *others = (as_records(table, self.pack, side) for side, table in tables.items())
        for spec in (spec for spec in self.pack.comparisons if spec["kind"] == "field" and not self.pack.based_on):
            for name in Compared.parse(spec["field"]).fields:
                if one.height and not any(name in records and records[name].count() for records in (one, *others)):
                    raise InputError(f"Neither table has values in a column {name!r}.")
        other = others[0] if others else None
        encoder = load_encoder(self.encoder) if self.encoder else None
        job = Job(self.pack, self.lexicon, one, other, self.settings)
        job = replace(job, similarities=self.similarities, encoder=encoder, scorer=self.scorer)
        if verdicts is None:
            return job
        return replace(job, verdicts=read_verdicts(as_verdict_cells(verdicts), *as_ids(job), job.one_to_one))

    def fit(
        self, left: Table, right: Table | None, verdicts: Table, complete: bool = False, kind: str | None = None
    ) -> Self:
        """A matcher with the scorer that these verdicts support, and the threshold that they propose.

        `verdicts` has left_id, right_id and verdict; without that last column every row is a true pair. If it is
        `complete`, all other pairs are false. `kind` takes that scorer, whatever cross-validation says.
        """
        if kind and kind not in LEARNERS:
            raise InputError(f"The kind of scorer is one of {', '.join(LEARNERS)}, not {kind!r}.")
        job = replace(self._job(left, right, verdicts), scorer=None)
        study = Run(job).study()
        lessons = read_lessons(as_verdict_cells(verdicts), *as_ids(job), job.verdicts)
        lessons = completed(lessons, study) if complete else lessons
        training = train(study, lessons, [kind] if kind else LEARNERS, insist=bool(kind))
        kept = [name for name, value in vars(self.settings).items() if value != getattr(Settings, name)]
        settings, why = training.proposal(job, kept)
        scorer = training.scorer.as_data() if training.scorer else None
        return replace(self, scorer=scorer, settings=settings, learned=training.in_words(settings, why))

    def evaluate(self, left: Table, right: Table | None, truth: Table, complete: bool = False) -> dict[str, float]:
        """The figures of the command `evaluate`, in percent, from a table such as that command takes."""
        job = self._job(left, right)
        known = read_truth(as_cells(truth), *as_ids(job), complete)
        if not len(known.true_keys):
            raise InputError("The truth names no true pair.")
        engine = Run(job)
        candidates = engine.lists.as_given(engine.candidates.a, engine.candidates.b)
        return outcomes(engine.result().pairs, candidates, known).select(figures()).row(0, named=True)

    def predict(self, left: Table, right: Table | None = None, verdicts: Table | None = None) -> pl.DataFrame:
        """The matches and the pairs to review. Without `right`, those within `left`. Any `verdicts` bind them."""
        job = self._job(left, right, verdicts)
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
