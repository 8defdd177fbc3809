"""What a pack may declare. It only ever names things that the engine has, so no part of it is run as code."""

from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from packs.compared import Compared

SIMILARITIES = (
    *("exact", "not_missing", "levenshtein", "slips", "jaro_winkler", "partial", "token_sort", "token_set"),
    *("partial_token_set", "ngrams", "acronym", "rare_words", "contained_words", "near_words", "person_name"),
    *("legal_name", "euclidean", "gaussian", "ratio", "date", "distance", "phone", "email", "domain", "model_codes"),
    *(
        "quantities",
        "numbers",
        "qualifiers",
        "encoder",
        "found_words",
        "found_substance",
        "no_other_name",
        "kinds",
        "variants",
        "conditions",
    ),
)
DIRECTED = ("found_words", "found_substance")
FIELD_KINDS = ("name", "names", "category", "area", "text", "code", "phone", "latitude", "longitude", "dropped_point")
HOLD_REASONS = ("differs", "unconfirmed", "code", "house_number", "flat_number", "quantity")
RESERVED = ("id", "row", "problems", "position", "point", "reversed_point", "path", "rival", "prior")
MOST_COMPARED = 30

Shape = Mapping[str, type]
"""The keys that a mapping may have, and the type of each one's value. A float is a number that is not negative."""

TOP: Shape = {
    **dict.fromkeys(("title", "noun", "label", "based_on"), str),
    **dict.fromkeys(("fields", "similarities", "search", "advice"), dict),
    **{"lexicon_file": str, "one_to_one": bool, "review_at": float, "comparisons": list, "holds": list},
}
FIELD: Shape = {"label": str, "kind": str, "required": bool, "identifying": bool, "made_from": list}
SIMILARITY: Shape = {
    **dict.fromkeys(("label", "lexicon", "region"), str),
    **dict.fromkeys(("values", "worth", "against", "most", "scale"), float),
    **dict.fromkeys(
        ("proposes", "vouches", "habits", "with_encoder", "ranks", "rescales", "imputes", "calibrates", "one_sided"),
        bool,
    ),
    "by": list,
    "interacts": list,
}
SEARCH: Shape = {"label": str, "nearest": int}
HOLD: Shape = {"reason": str, "differs": str, "below": float, "needs_any": dict, "unless": dict}
WANTED = {str: "text", bool: "true or false", list: "a list", dict: "a mapping", int: "a whole number from 1 to 100"}


def _fits(value: Any, kind: type) -> bool:
    if kind is float:
        return type(value) in (int, float) and 0 <= value < 1e12
    return value != "" and (kind is not int or value in range(1, 101)) and type(value) is kind


def _misshapen(where: str, given: Any, shape: Shape, needed: Collection[str] = ()) -> list[str]:
    if not isinstance(given, dict):
        return [f"{where} must be a mapping with the keys {', '.join(shape)}."]
    return [
        *(f"{where} needs {key!r}." for key in needed if key not in given),
        *_unknown(where, "key", given, shape),
        *(
            f"{where}: {key} must be {WANTED.get(kind, 'a number that is not negative')}."
            for key, kind in shape.items()
            if key in given and not _fits(given[key], kind)
        ),
    ]


def _unknown(where: str, noun: str, names: Collection[Any], known: Collection[str]) -> Iterator[str]:
    for name in names:
        if not isinstance(name, str) or name not in known:
            near = get_close_matches(str(name)[:60], known, 1)
            hint = f"Did you mean {near[0]!r}?" if near else f"There are: {', '.join(known) or 'none'}."
            yield f"{where}: there is no {noun} {str(name)[:60]!r}. {hint}"


def with_options(declared: Any) -> Any:
    """A bare list of similarities is short for `by` that list."""
    return {"by": declared} if isinstance(declared, list) else declared


def _fields(data: dict[str, Any]) -> Iterator[str]:
    fields = data["fields"]
    for name, field in fields.items():
        where = f"The field {name!r}"
        if not isinstance(name, str) or name in RESERVED or not name.isidentifier():
            yield f"{where} needs another name: letters, digits and underscores, and none of {', '.join(RESERVED)}."
        if faults := _misshapen(where, field, FIELD, ("label", "kind")):
            yield from faults
        else:
            yield from _unknown(where, "kind", [field["kind"]], FIELD_KINDS)
            yield from _unknown(where, "field", field.get("made_from", []), [str(n) for n in fields if n != name])
    yield from _unknown("The label", "field", [data["label"]], list(map(str, fields)))


def _compared(data: dict[str, Any], packs: Collection[str], similarities: Collection[str]) -> Iterator[str]:
    keys, terms = set(), list[str]()
    for section, shape, needed in (("similarities", SIMILARITY, ["by"]), ("search", SEARCH, [])):
        for text, declared in data.get(section, {}).items():
            where, compared, options = f"In {section}, {text!r}", Compared.parse(str(text)), with_options(declared)
            yield from _unknown(where, "field", compared.fields, data["fields"])
            if len(compared.sides) > (1 if shape is SEARCH else 2) or (shape is SEARCH and compared.part):
                yield f"{where}: a similarity compares at most two sides, and a search takes whole fields joined by +."
            if (section, compared.key) in keys:
                yield f"{where}: {compared.key} is declared twice."
            keys.add((section, compared.key))
            if faults := _misshapen(where, options, shape, needed):
                yield from faults
                continue
            yield from _unknown(where, "similarity", options.get("by", []), similarities)
            yield from _unknown(where, "pack", [options["lexicon"]] if "lexicon" in options else [], packs)
            if options.get("by") == [] or 0 in (options.get("values"), options.get("scale")):
                yield f"{where}: by cannot be empty, and values and scale must be above 0."
            yield from _unknown(where, "earlier term", options.get("interacts", []), terms)
            terms += [f"{compared.key}.{name}" for name in options.get("by", [])]
            if len(compared.sides) > 1 and (options.get("imputes") or options.get("rescales")):
                yield f"{where}: imputes and rescales are for a field that is compared with itself."
            if len(compared.sides) == 1 and any(name in DIRECTED for name in options.get("by", [])):
                yield f"{where}: {' and '.join(DIRECTED)} look for one side in another, such as name~name+description."
    if len(keys) > MOST_COMPARED:
        yield f"A pack has at most {MOST_COMPARED} entries in similarities and search."


def _holds(data: dict[str, Any], inherited: Collection[Any]) -> Iterator[str]:
    terms = [
        f"{Compared.parse(text).key}.{name}"
        for text, declared in data.get("similarities", {}).items()
        for name in (
            *with_options(declared)["by"],
            "rarity",
            *["both"] * with_options(declared).get("one_sided", False),
        )
    ]
    for number, hold in enumerate(data.get("holds", []), start=1):
        where = f"Hold {number}"
        if isinstance(hold, str):
            yield from _unknown(where, "built-in hold", [hold], [name for name in inherited if isinstance(name, str)])
        elif faults := _misshapen(where, hold, HOLD):
            yield from faults
        elif ("differs" in hold) == ("needs_any" in hold) or hold.get("needs_any") == {}:
            yield f"{where} needs either differs, with a term, or needs_any, with terms and the least value of each."
        else:
            yield from _unknown(where, "term", hold.get("needs_any") or [hold["differs"]], terms)
            yield from _unknown(where, "reason", [hold.get("reason", "differs")], HOLD_REASONS)
            yield from _unknown(where, "term", hold.get("unless", {}), terms)
            if "unless" in hold and "differs" not in hold:
                yield f"{where}: unless goes with differs."
            for key in ("needs_any", "unless"):
                if not all(_fits(least, float) for least in hold.get(key, {}).values()):
                    yield f"{where}: each term of {key} takes a number."


def _built_in(data: dict[str, Any], base: Mapping[str, Any]) -> Iterator[str]:
    """Built-in comparisons work together and have weights fitted together, so they are taken over whole."""
    if data.get("comparisons"):
        kinds = {name: field["kind"] for name, field in data["fields"].items()}
        if data["comparisons"] != base.get("comparisons") or data["label"] != base["label"]:
            yield "The comparisons and the label must be those of the pack named by based_on. Add to similarities."
        elif lost := [name for name, field in base["fields"].items() if kinds.get(name) != field["kind"]]:
            yield f"The comparisons need these fields as {data['based_on']} has them: {', '.join(lost)}."
    elif not data.get("similarities"):
        yield "A pack needs similarities for at least one field."
    if data.get("lexicon_file") not in (None, base.get("lexicon_file")):
        yield "The lexicon_file must be that of the pack named by based_on."
    if not 0 < data.get("review_at", 1) <= 1:
        yield "review_at is a probability above 0."
    if not all(isinstance(text, str) for pair in data.get("advice", {}).items() for text in pair):
        yield "Advice is a sentence for each reason."


def faults_of(data: Any, shipped: Mapping[str, Mapping[str, Any]], own_similarities: Collection[str] = ()) -> list[str]:
    """Each step assumes that the one before found nothing."""
    if faults := _misshapen("The pack", data, TOP, ("title", "noun", "label", "fields")):
        return faults
    base = shipped.get(data.get("based_on", ""), {})
    return (
        [*_unknown("based_on", "pack", [data["based_on"]] if "based_on" in data else [], shipped), *_fields(data)]
        or [*_built_in(data, base), *_compared(data, shipped, (*SIMILARITIES, *own_similarities))]
        or list(_holds(data, base.get("holds", []) if data.get("comparisons") else []))
    )
