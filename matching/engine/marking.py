"""Two names' words as they were written, with how each fared."""

import re
from dataclasses import dataclass

import numpy as np
import polars as pl

from matching.engine.alignment import align, best_readings
from matching.engine.arrays import Ints
from matching.engine.names import Names
from matching.engine.rarity import DISTINCTIVE
from matching.engine.text import ASIDE, fold, split
from matching.engine.words import NEAR, Role

PIECE = re.compile(r"[^\w]*\w[^\s/,;()\-]*[^\w(]*|.+")
ROLES = {Role.IDENTIFYING: "identifying", Role.QUALIFIER: "qualifier"}


@dataclass(frozen=True)
class Word:
    text: str  # as written, with the spaces and punctuation that follow it
    role: str  # identifying, type or qualifier
    agreement: str  # same, near or different
    rare: bool

    @property
    def bare(self) -> str:
        return re.sub(r"^\W+|\W+$", "", self.text)


Fates = dict[str, tuple[Role, float, bool]]
"""By word of a name: its role, how close it comes to a word of the other name, and whether it is rare."""


def _fates(names: Names, rows: Ints, rarest: list[float]) -> list[Fates]:
    """For each of `rows`, whose first half pairs with its second."""
    words, weights = names.words, names.rarity[names.identifying.word]
    readings = best_readings(names, rows[: len(rarest)], rows[len(rarest) :], weights)
    texts, found = words.texts.to_list(), []
    for n, side in enumerate(align(names, *readings, weights).sides):
        for pair, shared in enumerate(rarest):
            mine, other = (names.tokens.owner == names.form_of_reading[readings[k][pair]] for k in (n, 1 - n))
            theirs, at = set(words.meaning[names.tokens.word[other]]), side.pair == pair
            read = dict(zip(names.identifying.word[side.token[at]], side.close[at], strict=True))
            own = dict(zip(names.tokens.word[mine].tolist(), names.role[mine].tolist(), strict=True))
            joined = next((close for word, close in read.items() if word not in own), 0.0)
            fates: Fates = {}
            for word, role in own.items():
                close = read.get(word, joined) if role == Role.IDENTIFYING else float(words.meaning[word] in theirs)
                rare = role == Role.IDENTIFYING and names.rarity[word] >= DISTINCTIVE
                rare = rare and texts[word] not in names.habits.common_words and (close < NEAR or shared >= DISTINCTIVE)
                fates |= dict.fromkeys(texts[word].split("_"), (Role(role), float(close), bool(rare)))
            found.append(fates)
    return found


def _word(piece: str, spellings: list[str], fates: Fates) -> Word:
    found = [fates[word] for word in spellings if word in fates and word != ASIDE]
    role = min((role for role, _, _ in found), default=Role.FILLER)
    close = 1 if role == Role.FILLER else min(close for of, close, _ in found if of == role)
    agreement = "same" if close == 1 else "near" if close >= NEAR else "different"
    return Word(piece, ROLES.get(role, "type"), agreement, any(rare for _, _, rare in found))


def marked_words(
    names: Names, written: list[str], rarest: list[float], rows: list[int] | None = None
) -> list[list[Word]]:
    """By text. Each of the first half pairs with the one in its place in the second. `rows` has them in `names`."""
    pieces = [PIECE.findall(text) for text in written]
    folded = fold(pl.Series([piece for some in pieces for piece in some], dtype=pl.String))
    spelt = pl.concat([folded, names.rules.rewrite(folded), names.rules.rewrite(folded, 1)])
    spellings = split(spelt).to_list()
    each = iter(zip(*(spellings[n * len(folded) :] for n in range(3)), strict=False))
    fates = _fates(names, np.array(rows or range(len(written))), rarest)
    return [
        [_word(piece, [word for way in next(each) for word in way], own) for piece in some]
        for some, own in zip(pieces, fates, strict=True)
    ]
