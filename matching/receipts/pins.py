"""What a run rested on, each part by a digest of its content."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import polars as pl

from matching.engine.job import Context, Verdicts
from matching.receipts.canonical import digest, sha256
from matching.receipts.records import Secrecy, as_json, filled
from packs.counts import FILE, read_counts
from packs.lexicon import Lexicon, shipped_lexicon
from packs.pack import Pack, common_data, load_pack, starting_weights

Pins = dict[str, Any]

CURVE_PLACES = 6


def rounded_weights(context: Context) -> dict[str, Any]:
    def rounded(curve: Mapping[str, Any]) -> dict[str, Any]:
        lines = {name: [round(number, CURVE_PLACES) for number in curve[name]] for name in ("at", "weight")}
        return lines | {"missing": round(curve["missing"], CURVE_PLACES)}

    weights = context["weights"]
    curves = {term: rounded(curve) for term, curve in weights["curves"].items()}
    return {"prior": round(weights["prior"], CURVE_PLACES), "curves": curves}


def pack_digest(pack: Pack) -> str:
    """Of all that bears on a decision: not of its name, labels or advice."""
    borrowed = {spec["lexicon"] for spec in pack.comparisons if spec.get("lexicon")}
    return digest(
        {
            "label": pack.label,
            "fields": [[each.name, each.kind, each.made_from] for each in pack.fields],
            "comparisons": pack.comparisons,
            "holds": pack.holds,
            "weights": starting_weights(pack),
            "common": common_data(),
            "lexicons": {name: shipped_lexicon(load_pack(name)).digest for name in borrowed},
        }
    )


def _lines_digest(lines: pl.Series) -> str:
    """Whatever their order."""
    found = hashlib.sha256()
    for some in lines.sort().to_frame().iter_slices(50_000):
        found.update(f"{some.to_series().str.join(chr(10)).item()}\n".encode())
    return found.hexdigest()


def _counts_digest(counts: pl.DataFrame) -> str:
    return _lines_digest(counts.select(pl.concat_str("text", "count", separator="\t")).to_series())


@cache
def _shipped_counts_digest(folder: Path) -> str:
    return _counts_digest(read_counts(folder / FILE))


def engine_pins(pack: Pack, lexicon: Lexicon, context: Context, counts: pl.DataFrame | None = None) -> Pins:
    """All but those of the lists and the verdicts."""
    shipped = _shipped_counts_digest(pack.folder) if counts is None and pack.has_word_counts else None
    return {
        "engine": context["engine"],
        "pack": pack_digest(pack),
        "lexicon": lexicon.digest,
        "word_counts": shipped if counts is None else _counts_digest(counts),
        "settings": context["settings"],
        "scorer": context.get("scorer", {}).get("digest"),
        "encoder": context.get("encoder"),
        "weights": digest(rounded_weights(context)) if "weights" in context else None,
    }


def _verdicts_digest(verdicts: Verdicts, lists: Sequence[pl.Series]) -> str | None:
    def name(side: int, position: int) -> str:
        return sha256(lists[side][position])

    def ends(left: int, right: int) -> Iterable[str]:
        both = name(0, left), name(-1, right)
        return sorted(both) if len(lists) == 1 else both

    lines = {
        *(" ".join(["same", *ends(*pair)]) for pair in verdicts.same),
        *(" ".join(["different", *ends(*pair)]) for pair in verdicts.different),
        *(f"none left {name(0, position)}" for position in verdicts.left_alone),
        *(f"none {'left' if len(lists) == 1 else 'right'} {name(-1, position)}" for position in verdicts.right_alone),
    }
    return _lines_digest(pl.Series(list(lines))) if lines else None


def list_pins(pack: Pack, lists: Sequence[pl.DataFrame], verdicts: Verdicts, secrecy: Secrecy) -> Pins:
    """A list is hashed as receipts show it, so its digest gives away nothing that they withhold."""
    shown = [as_json(records, pack, secrecy) for records in lists]
    restricted = sorted({name for records in lists for name in filled(records, secrecy.fields(pack))})
    return {
        "left": _lines_digest(shown[0]),
        "right": _lines_digest(shown[1]) if len(shown) > 1 else None,
        "verdicts": _verdicts_digest(verdicts, shown),
        "restricted": restricted,
        "digest_key": secrecy.key_id if restricted else None,
    }
