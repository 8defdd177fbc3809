"""The distance between two points, and how many other places lie nearer."""

from collections.abc import Callable, Iterator

import numpy as np
from pykdtree.kdtree import KDTree

from matching.engine.arrays import Floats, Ints, Pairs
from matching.engine.comparisons.base import Batch, Comparison, Evidence, Factor, Shown, Spec, lacking
from matching.engine.job import Context
from matching.engine.points import FAULTS, Fault, nearest
from matching.engine.scene import Scene

NEIGHBOURS = 8  # counted exactly; beyond them, the count is estimated from their density
PROPOSED_KM = (3, 3, 3, 3, 0.15, 0.15, 0.15, 0.15)  # within which the nearest, the next and so on are candidates
GROWTH = 1.5  # the power of the distance with which the number of places grows
SAME_SPOT_KM = 0.002
COPIED = 0.3  # share of twins on the same spot, which no two surveys reach by themselves


class PointComparison(Comparison):
    def __init__(self, spec: Spec, scene: Scene) -> None:
        super().__init__(spec, scene)
        self.points, lists = scene.points, scene.lists
        self.near_km = np.full((lists.count, NEIGHBOURS), np.inf, np.float32)  # to the other list's nearest
        self.proposed: Pairs | None = None
        first, second = (rows.start + np.flatnonzero(self.points.usable[rows]) for rows in (lists.first, lists.second))
        if len(first) and len(second) and lists.is_excerpt:
            km, near = nearest(self.points.places[0], self.points.places[second], NEIGHBOURS)
            self.near_km[0, : len(km)], self.proposed = km, (first.repeat(len(near)), second[near])
        elif len(first) and len(second) and not lists.census:  # a census has no pairs
            near = self._look(first, second)
            if not lists.single:
                self._look(second, first)
            row, rank = np.nonzero(self.near_km[first] <= PROPOSED_KM)
            self.proposed = first[row], second[near[row, rank]]

    def _look(self, rows: Ints, among: Ints) -> Ints:
        skip = int(self.scene.lists.single)  # its own point
        km, near = KDTree(self.points.places[among]).query(self.points.places[rows], k=NEIGHBOURS + skip)
        self.near_km[rows] = np.where(near < len(among), km, np.inf)[:, skip:]
        return np.asarray(near[:, skip:])

    def channels(self) -> dict[str, Callable[[], Pairs]]:
        proposed = self.proposed
        return {"point": lambda: proposed} if proposed else {}

    def _rank(self, records: Ints, km: Floats) -> Floats:
        """The log of the place that a point this far off takes among each record's neighbours."""
        near = self.near_km.take(records, axis=0)
        nearer = (near < (km * 0.999 - SAME_SPOT_KM)[:, None]).sum(axis=1)
        beyond = np.log(np.maximum(km / np.maximum(near[:, -1], 0.01), 1))
        return np.log1p(nearer) + GROWTH * beyond

    def compare(self, batch: Batch) -> None:
        if self.proposed:
            km = self.points.apart(batch.a, batch.b).astype(np.float32)
            rank = self._rank(batch.a, km)
            if not self.scene.lists.is_excerpt:  # a question has no neighbours of its own
                rank = (rank + self._rank(batch.b, km)) / 2
            narrows = np.maximum(batch.crowd - rank, 0)
            batch.evidence |= {"distance": km, "nearer": np.expm1(rank), "point_narrows": narrows}
        if self.points.fault.any():
            fault = np.maximum(self.points.fault[batch.a], self.points.fault[batch.b])
            batch.evidence["point_fault"] = np.where(fault > 0, fault, np.nan)

    def terms(self) -> dict[str, list[str]]:
        return {"distance": ["distance", "nearer", "point_narrows"]}

    def curves(self) -> dict[str, str]:
        return {"point_narrows": "narrows"}

    def learned(self, evidence: Evidence, probability: Floats) -> Context:
        faults = {
            side: np.bincount(self.points.fault[rows], minlength=len(Fault))
            for side, rows in self.scene.lists.sides.items()
        }
        found: Context = {"faults": {side: {f.name: int(n[f]) for f in FAULTS if n[f]} for side, n in faults.items()}}
        km = evidence["distance"][probability > 0.5] if "distance" in evidence else np.empty(0)
        if len(km := km[~np.isnan(km)]):
            same_spot = float((km <= SAME_SPOT_KM).mean())
            found |= {"median_km": round(float(np.median(km)), 3), "most_km": round(float(np.quantile(km, 0.9)), 3)}
            found |= {"same_spot": round(same_spot, 3), "copied": same_spot >= COPIED and len(km) >= 10}
        return {"points": found}

    @staticmethod
    def describe(spec: Spec, shown: Shown) -> Iterator[Factor]:
        km, fault = shown.evidence.get("distance"), shown.evidence.get("point_fault")
        points = shown.values(shown.pack.fields_of("latitude")[0])
        if fault:
            sentence = f"A point {FAULTS[Fault(int(fault))]}, so it counts neither way."
        elif km is None:
            sentence = lacking("a point", *points)
        elif km <= SAME_SPOT_KM:
            copied = shown.context["points"].get("copied")
            sentence = "The same point" + (", but one list seems to have copied the other's." if copied else ".")
        else:
            nearer = float(f"{round(shown.evidence['nearer'] or 0):.2g}")
            few = {0.0: "no other place is", 1.0: "about one other place is"}
            sentence = (
                f"{spoken_distance(km)} apart; {few.get(nearer, f'about {nearer:,.0f} other places are')} nearer."
            )
        usual = shown.context["points"]
        if km and km > SAME_SPOT_KM and usual.get("copied"):
            sentence += f" Of the clear matches in these lists, {usual['same_spot']:.0%} have the very same point."
        elif km and km > usual.get("most_km", km) and not usual["copied"]:
            sentence += f" Most clear matches lie within {spoken_distance(usual['most_km'])}."
        if fault or km is not None or any(point is not None for point in points):
            yield Factor("distance", "Distance", sentence, missing=km is None)


def spoken_distance(km: float) -> str:
    return f"{km * 1000:.0f} m" if km < 1 else f"{km:.1f} km" if km < 100 else f"{km:,.0f} km"
