"""Holds. A hold is not a weight: nothing outvotes it, and it yields a review, never a refusal.

Each is read off the evidence alone, so that a stored decision can be checked without its lists.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from matching.engine.areas import Agreement
from matching.engine.arrays import Floats, Mask
from matching.engine.comparisons.area import agreement_of
from matching.engine.comparisons.base import Evidence
from matching.engine.comparisons.name import ALONE_IN_DISTRICT, ALONE_NEARBY
from matching.engine.comparisons.qualifier import AGREE, CONFLICT
from matching.engine.job import Context, Settings
from matching.engine.rarity import DISTINCTIVE
from packs.pack import Pack

DIFFERS_BELOW = 0.5
SAME_PLACE_KM = 1.0  # within it, two points agree well enough for a common name that is unique there


@dataclass(frozen=True)
class Hold:
    reason: str
    applies: Mask
    conflicting: tuple[str, ...] = ()  # the terms in conflict; a hold with none only says that proof is lacking


class Facts:
    def __init__(self, pack: Pack, settings: Settings, context: Context, evidence: Evidence) -> None:
        self.pack, self.settings, self.context, self.evidence = pack, settings, context, evidence
        self.nothing = np.full(len(next(iter(evidence.values()))), np.nan, np.float32)

    def __getitem__(self, term: str) -> Floats:
        return self.evidence.get(term, self.nothing)

    @property
    def lower_areas_agree(self) -> list[Mask]:
        """On each of the pack's two lowest levels."""
        return [self.area(term) >= Agreement.NEAR for term in self.pack.fields_of("area")[-2:]]

    def area(self, term: str) -> Floats:
        return agreement_of(self.evidence, term) if term in self.evidence else self.nothing


def _qualifier(kind: str) -> Callable[[Facts], list[Hold]]:
    return lambda facts: [Hold(kind, facts[kind] == CONFLICT, (kind, "wording"))]


def _one_sided(kind: str) -> Callable[[Facts], list[Hold]]:
    return lambda facts: [Hold(kind, facts[kind] < AGREE, (kind, "wording"))]


def _too_far(facts: Facts) -> list[Hold]:
    return [Hold("too_far", facts["distance"] > facts.settings.veto_km, ("distance", "nearer", "point_narrows"))]


def _area(facts: Facts) -> list[Hold]:
    levels = facts.context["areas"]  # in no order once PostgreSQL has stored them
    reliable = [term for term in facts.pack.fields_of("area") if term in levels and levels[term]["reliable"]]
    differ = {term: facts.area(term) < Agreement.NEAR for term in reliable}
    return [Hold("area", applies, (term, f"{term}_beside_points")) for term, applies in differ.items()]


def _unusable_point(facts: Facts) -> list[Hold]:
    return [
        Hold(
            "unusable_point",
            (facts["point_fault"] > 0) & ~np.logical_or(*facts.lower_areas_agree) & (facts["code"] != 1),
        )
    ]


def _gate(facts: Facts) -> list[Hold]:
    district, ward = facts.lower_areas_agree
    nearby = (facts["distance"] <= SAME_PLACE_KM) | ward
    unique = ((facts["unique_name"] >= ALONE_NEARBY) & nearby) | (
        (facts["unique_name"] == ALONE_IN_DISTRICT) & district
    )
    clears = (facts["rarest"] >= DISTINCTIVE) | (facts["code"] == 1) | unique
    return [Hold("common_words", ~clears)]


HOLDS: dict[str, Callable[[Facts], list[Hold]]] = {
    "code": lambda facts: [Hold("code", facts["code"] == 0, ("code",))],
    "status": _one_sided("status"),
    "part": _one_sided("part"),
    "numeral": _qualifier("numeral"),
    "direction": _qualifier("direction"),
    "too_far": _too_far,
    "area": _area,
    "unusable_point": _unusable_point,
    "gate": _gate,
}


def _declared(hold: dict[str, Any], facts: Facts) -> list[Hold]:
    """A term that must not fall below a value unless another lifts it, or terms of which one must reach its value."""
    if term := hold.get("differs"):
        lifted = [facts[other] >= least for other, least in hold.get("unless", {}).items()]
        applies = (facts[term] < hold.get("below", DIFFERS_BELOW)) & ~np.logical_or.reduce(lifted, dtype=bool)
        is_reliable = term not in facts.context.get("unreliable", {})
        return [Hold(hold.get("reason", "differs"), applies & is_reliable, (term,))]
    clears = np.logical_or.reduce([facts[term] >= least for term, least in hold["needs_any"].items()])
    return [Hold(hold.get("reason", "unconfirmed"), ~clears)]


def find_holds(pack: Pack, settings: Settings, context: Context, evidence: Evidence) -> list[Hold]:
    """The pack's holds, the one to name first at the front."""
    facts = Facts(pack, settings, context, evidence)
    found = (HOLDS[hold](facts) if isinstance(hold, str) else _declared(hold, facts) for hold in pack.holds)
    return [hold for some in found for hold in some]


def elsewhere(pack: Pack, settings: Settings, evidence: Evidence) -> Mask:
    """Pairs in different places: too far apart, or in different areas with no lower one that agrees."""
    facts = Facts(pack, settings, {}, evidence)
    apart = np.zeros(len(facts.nothing), bool)
    areas = pack.fields_of("area")
    for term in areas:
        differs = (facts.area(term) < Agreement.NEAR) & (term != areas[-1])
        apart = (apart | differs) & ~(facts.area(term) >= Agreement.NEAR)
    return apart | (facts["distance"] > settings.veto_km)


def in_conflict(holds: list[Hold], count: int) -> Mask:
    return np.logical_or.reduce([np.zeros(count, bool), *(hold.applies for hold in holds if hold.conflicting)])
