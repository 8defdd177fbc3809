"""A field, or two different fields, compared by the similarities that the pack lists for it."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import polars as pl

from matching.engine import search
from matching.engine.arrays import Floats, Ints, Pairs, codes, join_keys, split_keys
from matching.engine.comparisons.base import Batch, Comparison, Evidence, Factor, Shown, Spec, habit
from matching.engine.comparisons.field_sentences import field_factor
from matching.engine.job import Context
from matching.engine.rules import rules_of
from matching.engine.scene import Scene
from matching.engine.similarities import SIMILARITIES, Similarity, Values
from matching.engine.similarities.base import readable
from matching.engine.similarities.meaning import Encoded
from matching.engine.similarities.parts import part_of
from matching.engine.weights import Curve
from packs.compared import ADDRESS_PARTS, Compared
from packs.lexicon import shipped_lexicon
from packs.pack import load_pack

RARITIES = [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
HABIT = Curve([-3, -1, 0, 1, 3], [-3, -1, 0, 0.7, 1.5])
HABIT_SMOOTHING = 2.0
NEAREST_IN_MEANING = 3
SHARERS = 4  # records that each meets, of those that have its value


def joined_text(records: pl.DataFrame, fields: tuple[str, ...]) -> pl.Series:
    cells = pl.concat_str(pl.col(fields).cast(pl.String), separator=", ", ignore_nulls=True)
    return records.select(cells).to_series().replace("", None)


class FieldComparison(Comparison):
    """Each similarity is a term that says how far the values fall short of agreeing. The first one also says how
    rare their agreement is in these lists. Different fields are compared both ways round, and the better way counts.
    """

    def __init__(self, spec: Spec, scene: Scene) -> None:
        super().__init__(spec, scene)
        compared, lists = Compared.parse(spec["field"]), scene.lists
        self.key = compared.key
        names = [*spec["by"], *["encoder"] * bool(scene.encoder and spec.get("with_encoder"))]
        self.kinds = {f"{self.key}.{name}": (SIMILARITIES | scene.similarities)[name] for name in names}
        self.first, self.rarity = next(iter(self.kinds)), f"{self.key}.rarity"

        needed = "address" if compared.part in ADDRESS_PARTS else max(kind.lexicon for kind in self.kinds.values())
        borrowed = spec.get("lexicon", "" if scene.lexicon.entries else needed)
        rules = rules_of(shipped_lexicon(load_pack(borrowed))) if borrowed else scene.rules
        code, written = codes(pl.concat(joined_text(lists.records, fields) for fields in compared.sides))
        written = readable(written)
        if compared.part:
            part, written = codes(part_of(compared.part, written, rules))
            code = np.append(part, -1)[code]
        sides = code.reshape(len(compared.sides), lists.count)
        self.ways = [(sides[0], sides[0])] if len(sides) == 1 else [(sides[0], sides[1]), (sides[1], sides[0])]
        self.ways = [(x, y) for x, y in self.ways if (x[lists.first] >= 0).any() and (y[lists.second] >= 0).any()]

        self.leads = spec is scene.pack.comparisons[0]
        self.applies = bool(self.ways) or self.leads  # a pair always has some evidence
        bearers = np.bincount(code[code >= 0], minlength=len(written))
        values = Values(written, bearers, rules, scene.counts, spec, scene.encoder)
        self.similarities: dict[str, Similarity] = {
            term: kind(values) for term, kind in self.kinds.items() if self.ways
        }

    @staticmethod
    def prepare(scene: Scene) -> None:
        """It shares nothing with other comparisons."""

    def channels(self) -> dict[str, Callable[[], Pairs]]:
        label = Compared.parse(self.spec["field"]).label(self.scene.pack, self.spec).lower()
        found: dict[str, Callable[[], Pairs]] = {
            f"same {each.label if each.proposes else label}": partial(self._sharing, each)
            for term, each in self.similarities.items()
            if each.proposes or (term == self.first and self.spec.get("proposes"))
        }
        encoded = self.similarities.get(f"{self.key}.encoder")
        if isinstance(encoded, Encoded) and (self.leads or self.spec.get("vouches") or self.spec.get("proposes")):
            found[f"meaning of {label}"] = partial(self._nearest_in_meaning, encoded)
        return found

    def _nearest_in_meaning(self, encoded: Encoded) -> Pairs:
        lists, found = self.scene.lists, []
        rows = np.arange(lists.count)
        for one, other in self.ways:
            a, b = rows[lists.first][one[lists.first] >= 0], rows[lists.second][other[lists.second] >= 0]
            x, y = encoded.nearest(one[a], other[b], NEAREST_IN_MEANING + lists.single)
            found.append((a[x], b[y]))
            if not lists.single:
                y, x = encoded.nearest(other[b], one[a], NEAREST_IN_MEANING)
                found.append((a[x], b[y]))
        return np.concatenate([a for a, _ in found]), np.concatenate([b for _, b in found])

    def _sharing(self, similarity: Similarity) -> Pairs:
        key = np.append(codes(similarity.keys().replace("", None))[0], -1)[self.ways[0][0]]
        return search.sharing_a_key(self.scene.lists, key, [], SHARERS)

    def compare(self, batch: Batch) -> None:
        if not self.applies:
            return
        found = {term: np.full(len(batch.a), np.nan) for term in (*self.kinds, self.rarity)}
        for one, other in self.ways:
            x, y = one[batch.a], other[batch.b]
            rows = np.flatnonzero((x >= 0) & (y >= 0))
            if not len(rows):
                continue
            distinct, inverse = np.unique(join_keys(x[rows], y[rows]), return_inverse=True)
            x, y = split_keys(distinct)
            measured = dict(zip((self.first, self.rarity), self.similarities[self.first].measure(x, y), strict=True))
            measured |= {term: each.between(x, y) for term, each in self.similarities.items() if term != self.first}
            for term, values in measured.items():
                found[term][rows] = np.fmax(found[term][rows], values[inverse])
        batch.evidence |= found

    def reconsider(self, a: Ints, b: Ints, probability: Floats) -> Evidence:
        if not (self.ways and self.spec.get("habits")):
            return {}
        x, y = self.ways[0][0][a], self.ways[0][1][b]
        usual = habit(x + 1, y + 1, probability, HABIT_SMOOTHING) if len(a) else np.zeros(0)
        return {f"{self.key}.habit": np.where((x < 0) | (y < 0), np.nan, usual)}

    def vouches(self, evidence: Evidence) -> Floats | None:
        if not (self.applies and self.spec.get("vouches")):
            return None
        return np.minimum(2 * self.kinds[self.first].agreement(np.nan_to_num(evidence[self.first])), 1)

    def likeness(self) -> Ints | None:
        return self.ways[0][0] if len(self.ways) == 1 and self.spec.get("vouches") else None

    def terms(self) -> dict[str, list[str]]:
        return {self.key: [*self.kinds, self.rarity, *[f"{self.key}.habit"] * bool(self.spec.get("habits"))]}

    def default_curves(self) -> dict[str, Curve]:
        """Similarities of one field say much the same, so they share one field's worth of weight."""
        listed = {term: self.kinds[term] for term in (f"{self.key}.{name}" for name in self.spec["by"])}
        share = 1 / max(sum(kind.against > 0 for kind in listed.values()), 1)
        against, most = self.spec.get("against"), self.spec.get("most", np.inf)
        worth = self.spec.get("worth", self.kinds[self.first].worth)
        curves = {term: kind.curve(share, kind.against and against) for term, kind in listed.items()}
        curves |= {term: kind.curve(share, 0) for term, kind in self.kinds.items() if term not in listed}
        curves[self.rarity] = Curve(RARITIES, [round(min(worth * rarity, most), 3) for rarity in RARITIES])
        return curves | ({f"{self.key}.habit": HABIT} if self.spec.get("habits") else {})

    def learned(self, evidence: Evidence, probability: Floats) -> Context:
        alike = evidence[self.first][probability > 0.5] if self.applies else np.zeros(0)
        alike = alike[~np.isnan(alike)]
        return {"agreement": {self.key: [int((alike == 1).sum()), len(alike)]}} if len(alike) else {}

    @staticmethod
    def describe(spec: Spec, shown: Shown) -> Iterator[Factor]:
        return field_factor(spec, shown)
