"""A field, or two different fields, compared by the similarities that the pack lists for it."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import itemgetter

import numpy as np

from matching.engine import search
from matching.engine.arrays import Floats, Ints, Pairs, codes, join_keys, padded, split_keys
from matching.engine.comparisons import standing
from matching.engine.comparisons.base import Batch, Comparison, Evidence, Factor, Shown, Spec, habit
from matching.engine.comparisons.field_sentences import field_factor
from matching.engine.comparisons.field_values import FieldValues
from matching.engine.comparisons.imputing import Donors
from matching.engine.comparisons.lifting import Lift
from matching.engine.comparisons.neighbours import neighbours, once
from matching.engine.job import Context
from matching.engine.scene import Scene
from matching.engine.similarities import SIMILARITIES, Similarity
from matching.engine.similarities.meaning import Encoded
from matching.engine.similarities.numbers import Ratio
from matching.engine.weights import Curve, Weights
from packs.compared import Compared

RARITIES = [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
HABIT = Curve([-3, -1, 0, 1, 3], [-3, -1, 0, 0.7, 1.5])
RANK = Curve([0, 0.4, 0.6, 0.8, 0.9, 1], [-2, -1.2, -0.8, -0.4, -0.2, 0])
FLAT = Curve([0, 0.1, 0.2, 0.4, 0.6, 0.8, 1], [0] * 7)  # for a term that weighs nothing until it is fitted or taught
AS_IT_IS = Curve([0, 30], [0, 30])
HABIT_SMOOTHING = 2.0
SHARERS = 4  # records that each meets, of those that have its value


class FieldComparison(Comparison):
    """Each similarity is a term that says how far the values fall short of agreeing. The first one also says how
    rare their agreement is in these lists. Different fields are compared both ways round, and the better way counts.
    """

    def __init__(self, spec: Spec, scene: Scene) -> None:
        super().__init__(spec, scene)
        self.key = key = Compared.parse(spec["field"]).key
        names = [*spec["by"], *["encoder"] * bool(scene.encoder and spec.get("with_encoder"))]
        self.kinds = {f"{key}.{name}": (SIMILARITIES | scene.similarities)[name] for name in names}
        self.first, self.rarity = next(iter(self.kinds)), f"{key}.rarity"
        self.worse = {self.first: f"{self.first}_worse"} if self.kinds[self.first].directed else {}
        self.ranks = [f"{key}.lower_rank", f"{key}.higher_rank"] * bool(spec.get("ranks"))
        self.leads = spec is scene.pack.comparisons[0]
        self.lift = f"{key}.lift" if spec.get("calibrates", self.leads and not scene.pack.based_on) else ""
        self.both = [f"{key}.both"] * bool(spec.get("one_sided"))
        self.imputed = {f"{key}.{name}": f"{key}.imputed_{name}" for name in names if spec.get("imputes")}
        self.interactions = {other: f"{key}.with_{other.replace('.', '_')}" for other in spec.get("interacts", ())}

        field = FieldValues(spec, scene, max(kind.lexicon for kind in self.kinds.values()))
        self.ways, self.value, self.plain = field.ways, field.sides[0], len(field.sides) == 1
        self.applies = bool(self.ways or self.both) or self.leads  # a pair always has some evidence
        self.similarities: dict[str, Similarity] = {
            term: kind(field.values) for term, kind in self.kinds.items() if self.ways
        }
        self.usual = 1.0
        for ratio in self.similarities.values():
            if isinstance(ratio, Ratio) and spec.get("rescales") and not scene.lists.census:
                self.usual = ratio.usual = standing.usual_ratio(scene, padded(ratio.amounts, np.nan)[self.value])

    @staticmethod
    def prepare(scene: Scene) -> None:
        """What it shares with other comparisons is made when one first asks."""

    def channels(self) -> dict[str, Callable[[], Pairs]]:
        label = Compared.parse(self.spec["field"]).label(self.scene.pack, self.spec).lower()
        found: dict[str, Callable[[], Pairs]] = {
            f"same {each.label if each.proposes else label}": partial(self._sharing, each)
            for term, each in self.similarities.items()
            if each.proposes or (term == self.first and self.spec.get("proposes"))
        }
        encoded = self.similarities.get(f"{self.key}.encoder")
        if isinstance(encoded, Encoded) and (self.leads or self.spec.get("vouches") or self.spec.get("proposes")):
            found[f"meaning of {label}"] = partial(encoded.nearest, self.scene.lists, list(self.ways.values()))
        return found

    def _sharing(self, similarity: Similarity) -> Pairs:
        key = padded(codes(similarity.keys().replace("", None))[0])[next(iter(self.ways.values()))[0]]
        return search.sharing_a_key(self.scene.lists, key, [], SHARERS)

    def _measure(self, a: Ints, b: Ints, terms: list[str]) -> Evidence:
        """These similarities, of which the first is the entry's first, and its rarity."""
        found = {term: np.full(len(a), np.nan) for term in (*terms, self.rarity, *self.worse.values())}
        for back, (one, other) in self.ways.items():
            x, y = (other[b], one[a]) if back else (one[a], other[b])
            rows = np.flatnonzero((x >= 0) & (y >= 0))
            if not len(rows):
                continue
            distinct, inverse = np.unique(join_keys(x[rows], y[rows]), return_inverse=True)
            x, y = split_keys(distinct)
            measured = dict(zip((self.first, self.rarity), self.similarities[self.first].measure(x, y), strict=True))
            measured |= {term: self.similarities[term].between(x, y) for term in terms[1:]}
            for term, values in measured.items():
                found[term][rows] = np.fmax(found[term][rows], values[inverse])
            for term, least in self.worse.items():
                found[least][rows] = np.fmin(found[least][rows], measured[term][inverse])
        return found

    def _of_neighbours(self, measure: Callable[[Evidence], Floats]) -> Floats:
        return standing.in_batches(lambda a, b: measure(self._measure(a, b, [self.first])), *neighbours(self.scene))

    def _best(self) -> Floats:
        return standing.best_of(self.scene, *neighbours(self.scene), self._of_neighbours(itemgetter(self.first)))

    def _lift(self) -> Lift:
        alike = self._of_neighbours(itemgetter(self.first))
        weight = self._of_neighbours(Weights(0, self.default_curves()).score)
        return Lift(self.scene.lists, neighbours(self.scene), alike, weight)

    def compare(self, batch: Batch) -> None:
        if not self.applies:
            return
        a, b, scene = batch.a, batch.b, self.scene
        found = self._measure(a, b, list(self.kinds))
        alike, unknown = found[self.first], np.full(len(a), np.nan)
        found |= dict.fromkeys([*self.ranks, *self.imputed.values()], unknown)
        for term in self.both:
            given = (self.value[a] >= 0).astype(np.int8) + (self.value[b] >= 0)
            found[term] = np.where(given > 0, given - 1, np.nan)
        if self.ranks and len(a):
            best = once(scene, ("best", self.key), self._best)
            found |= zip(self.ranks, standing.ranks(best, a, b, alike), strict=True)
        if self.lift:
            found[self.lift] = once(scene, ("lift", self.key), self._lift).of(a, b, alike) if len(a) else unknown
        if self.imputed and self.ways and len(a):
            donors = once(scene, ("donors", self.key), lambda: Donors(scene, self.value))
            found |= {name: donors.between(a, b, self.similarities[t].between) for t, name in self.imputed.items()}
        for other, term in self.interactions.items():
            theirs = batch.evidence.get(other, unknown)
            found[term] = 2 * alike * theirs / np.maximum(alike + theirs, 1e-9)
        batch.evidence |= found

    def reconsider(self, a: Ints, b: Ints, probability: Floats) -> Evidence:
        if not (self.ways and self.spec.get("habits")):
            return {}
        one, other = next(iter(self.ways.values()))
        x, y = one[a], other[b]
        usual = habit(x + 1, y + 1, probability, HABIT_SMOOTHING) if len(a) else np.zeros(0)
        return {f"{self.key}.habit": np.where((x < 0) | (y < 0), np.nan, usual)}

    def vouches(self, evidence: Evidence) -> Floats | None:
        if not (self.applies and self.spec.get("vouches")):
            return None
        return np.minimum(2 * self.kinds[self.first].agreement(np.nan_to_num(evidence[self.first])), 1)

    def likeness(self) -> Ints | None:
        return self.value if self.plain and self.ways and self.spec.get("vouches") else None

    def terms(self) -> dict[str, list[str]]:
        return {self.key: list(self.default_curves())}

    def default_curves(self) -> dict[str, Curve]:
        """Similarities of one field say much the same, so they share one field's worth of weight."""
        listed = {term: self.kinds[term] for term in (f"{self.key}.{name}" for name in self.spec["by"])}
        share = 1 / max(sum(kind.against > 0 for kind in listed.values()), 1)
        against, most = self.spec.get("against"), self.spec.get("most", np.inf)
        worth = self.spec.get("worth", self.kinds[self.first].worth)
        curves = dict.fromkeys(self.kinds, FLAT)
        curves |= {term: kind.curve(share, kind.against and against) for term, kind in listed.items()}
        curves[self.rarity] = Curve(RARITIES, [round(min(worth * rarity, most), 3) for rarity in RARITIES])
        curves |= dict.fromkeys(
            [*self.both, *self.worse.values(), *self.imputed.values(), *self.interactions.values()], FLAT
        )
        curves |= dict.fromkeys(self.ranks, RANK)
        curves |= {self.lift: AS_IT_IS} if self.lift else {}
        return curves | ({f"{self.key}.habit": HABIT} if self.spec.get("habits") else {})

    def learned(self, evidence: Evidence, probability: Floats) -> Context:
        if not self.applies:
            return {}
        twins = {term: (alike := evidence[term][probability > 0.5])[~np.isnan(alike)] for term in self.kinds}
        alike, single = twins[self.first], self.scene.lists.single
        found = {
            "agreement": {self.key: [int((alike == 1).sum()), len(alike)]} if len(alike) else {},
            "unreliable": {t: x for t, kind in self.kinds.items() if not single and (x := kind.unreliable(twins[t]))},
            "usual_ratios": {self.key: round(max(self.usual, 1 / self.usual), 2)} if self.usual != 1 else {},
        }
        return {name: some for name, some in found.items() if some}

    @staticmethod
    def describe(spec: Spec, shown: Shown) -> Iterator[Factor]:
        return field_factor(spec, shown)
