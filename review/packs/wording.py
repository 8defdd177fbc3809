"""A pack in words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from packs.compared import Compared
from packs.pack import Pack

KINDS = {
    "text": "Text",
    "name": "Name",
    "names": "Several names",
    "category": "Category",
    "code": "Code",
    "phone": "Phone number",
    "area": "Area",
    "latitude": "Latitude",
    "longitude": "Longitude",
    "dropped_point": "Filled by the reader",
}
SIMILARITIES = {
    "exact": "exactly equal",
    "not_missing": "both given",
    "levenshtein": "spelling (Levenshtein)",
    "slips": "typing slips",
    "jaro_winkler": "spelling (Jaro-Winkler)",
    "partial": "one within the other",
    "token_sort": "sorted words",
    "token_set": "sets of words",
    "partial_token_set": "part of a set of words",
    "ngrams": "runs of characters",
    "acronym": "initials",
    "near_words": "nearly the same words",
    "person_name": "a person's name",
    "legal_name": "name without legal form",
    "euclidean": "difference of numbers",
    "gaussian": "difference of numbers (Gaussian)",
    "ratio": "ratio of numbers",
    "phone": "phone number",
    "email": "e-mail address",
    "domain": "web or e-mail domain",
    "both": "given by both or by neither",
    "kinds": "kinds of street",
    "encoder": "meaning (sentence encoder)",
}
BUILT_IN = {
    "name": "Rare words, spellings and the words left over",
    "qualifiers": "Numerals, directions, annexes and closures in the name",
    "type": "What both say they are, in the name or the type",
    "areas": "Each level, with the aliases that the run learns",
    "point": "The distance, and how many records lie nearer",
    "address": "Street and house number",
    "exact": "Exactly equal",
    "phone": "The same number",
    "code": "The same code, if both lists use one system",
}
DIFFERS_BELOW = 0.5


def similarity(name: str) -> str:
    return SIMILARITIES.get(name, name.replace("_", " "))


def compared(pack: Pack, text: str) -> str:
    """By its fields, whatever its line of evidence is called."""
    parsed = Compared.parse(text)
    words = " against ".join(" + ".join(pack.field(name).label for name in side) for side in parsed.sides)
    return f"{parsed.label(pack, {})}, in {words}" if parsed.part else words


def terms(pack: Pack) -> dict[str, str]:
    """What a hold can ask about."""
    return {
        f"{parsed.key}.{name}": f"{parsed.label(pack, spec)}: {similarity(name)}"
        for spec in pack.comparisons
        if spec["kind"] == "field"
        for parsed in [Compared.parse(spec["field"])]
        for name in (*spec["by"], *["both"] * bool(spec.get("one_sided")))
    }


def built_in_hold(name: str) -> str:
    from matching.engine.reasons import REASONS

    return REASONS.get("common_words" if name == "gate" else name, name)


@dataclass(frozen=True)
class Hold:
    when: str
    terms: list[str]


def _hold(hold: str | Mapping[str, Any], named: dict[str, str]) -> Hold:
    if isinstance(hold, str):
        return Hold(built_in_hold(hold), [])
    if term := hold.get("differs"):
        return Hold(f"{named.get(term, term)}, is below {hold.get('below', DIFFERS_BELOW):g}", [])
    each = [f"{named.get(term, term)}, at least {least:g}" for term, least in hold["needs_any"].items()]
    return Hold("None of these is reached", each)


def _comparison(pack: Pack, spec: Mapping[str, Any]) -> tuple[str, str, str]:
    if spec["kind"] != "field":
        label = pack.field(spec["field"]).label if "field" in spec else spec["kind"].capitalize()
        return label, BUILT_IN.get(spec["kind"], ""), "built in"
    notes = [f"{name} {spec[name]:g}" for name in ("worth", "against") if name in spec]
    notes += [
        words for name, words in (("proposes", "finds candidates"), ("vouches", "teaches the run")) if spec.get(name)
    ]
    by = ", ".join(map(similarity, spec["by"]))
    return compared(pack, spec["field"]), by[0].upper() + by[1:], ", ".join(notes)


def described(pack: Pack) -> dict[str, Any]:
    named = terms(pack)
    return {
        "content": pack,
        "fields": [
            (field, KINDS.get(field.kind, field.kind), [pack.field(name).label for name in field.made_from])
            for field in pack.fields
        ],
        "comparisons": [_comparison(pack, spec) for spec in pack.comparisons if spec["kind"] != "nearest"],
        "searches": [compared(pack, spec["field"]) for spec in pack.comparisons if spec["kind"] == "nearest"],
        "has_built_in": any(spec["kind"] == "name" for spec in pack.comparisons),
        "holds": [_hold(hold, named) for hold in pack.holds],
    }
