"""The values that one entry of a pack's similarities compares, and which record has which."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from matching.engine.arrays import codes, padded
from matching.engine.comparisons.base import Spec
from matching.engine.comparisons.neighbours import joined_text
from matching.engine.rules import Rules, rules_of
from matching.engine.scene import Scene
from matching.engine.similarities import Values
from matching.engine.similarities.base import readable
from matching.engine.similarities.marks import in_one_unit
from matching.engine.similarities.parts import part_of
from packs.compared import ADDRESS_PARTS, Compared
from packs.lexicon import Lexicon, shipped_lexicon
from packs.pack import load_pack

# Not generic words or fillers: one that is generic among firms, such as "park", is no kind of street.
CARRIED_OVER = ("abbreviations", "spelling_variants", "qualifiers", "area_words")


@lru_cache(maxsize=16)
def _borrowed(lender: str, own: Lexicon, shipped: Lexicon) -> Rules:
    """Another pack's lexicon, under the entries that people have added to this pack's own or changed in it."""
    edits = {entry.key: entry for entry in set(own.entries) - set(shipped.entries) if entry.section in CARRIED_OVER}
    return rules_of(Lexicon.of((shipped_lexicon(load_pack(lender)).by_key | edits).values()))


class FieldValues:
    def __init__(self, spec: Spec, scene: Scene, needed_lexicon: str) -> None:
        compared, lists = Compared.parse(spec["field"]), scene.lists
        needed = "address" if compared.part in ADDRESS_PARTS else needed_lexicon
        lender = spec.get("lexicon", "" if scene.lexicon.entries else needed)
        rules = _borrowed(lender, scene.lexicon, shipped_lexicon(scene.pack)) if lender else scene.rules
        code, written = codes(pl.concat(joined_text(lists.records, fields) for fields in compared.sides))
        written = readable(written)
        if any("quantities" in each.get("by", ()) for each in scene.pack.comparisons):
            written = in_one_unit(written)
        if compared.part:
            part, written = codes(part_of(compared.part, written, rules))
            code = padded(part)[code]
        bearers = np.bincount(code[code >= 0], minlength=len(written))

        def counted[Numbers: NDArray[Any]](what: str, keys: Iterable[str], here: Numbers) -> Numbers:
            return lists.counted(f"{what} of {spec['field']}", keys, here, above=1)

        self.values = Values(written, bearers, rules, scene.counts, spec, scene.encoder, counted)

        self.sides = sides = code.reshape(len(compared.sides), lists.count)
        ways = {False: (sides[0], sides[-1])} | ({True: (sides[1], sides[0])} if len(sides) == 2 else {})
        # By whether it is the way back: each record's value, or -1, as the first and as the second of a pair.
        self.ways = {
            back: (x, y)
            for back, (x, y) in ways.items()
            if (x[lists.first] >= 0).any() and (y[lists.second] >= 0).any()
        }
