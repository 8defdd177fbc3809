"""Two names' words as they were written, with how each fared."""

import re
from dataclasses import dataclass

import numpy as np
import polars as pl

from matching.engine.alignment import align, best_readings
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


def marked_words(names: Names, written: dict[str, str], rows: dict[str, int]) -> dict[str, list[Word]]:
    """`names` holds just the two records; `written` and `rows` give each side's name and its row there."""
    words = names.words
    weights = names.rarity[names.identifying.word]
    readings = best_readings(names, np.array([0]), np.array([1]), weights)
    aligned = align(names, *readings, weights)
    forms = [names.tokens.owner == names.form_of_reading[reading[0]] for reading in readings]
    common = set(names.habits.common_words)
    fates: list[dict[str, tuple[Role, float, bool]]] = []
    for row, side in enumerate(aligned.sides):
        theirs = set(words.meaning[names.tokens.word[forms[1 - row]]])
        read = dict(zip(names.identifying.word[side.token], side.close, strict=True))
        own = list(zip(names.tokens.word[forms[row]], names.role[forms[row]], strict=True))
        joined = next((close for word, close in read.items() if word not in dict(own)), 0.0)
        fates.append({})
        for word, role in own:
            text = words.texts[int(word)]
            close = read.get(word, joined) if role == Role.IDENTIFYING else float(words.meaning[word] in theirs)
            rare = role == Role.IDENTIFYING and names.rarity[word] >= DISTINCTIVE and text not in common
            fates[row] |= dict.fromkeys(text.split("_"), (Role(role), float(close), bool(rare)))

    pieces = {side: PIECE.findall(text) for side, text in written.items()}
    folded = fold(pl.Series([piece for some in pieces.values() for piece in some], dtype=pl.String))
    spellings = [
        split(texts).to_list() for texts in (folded, names.rules.rewrite(folded), names.rules.rewrite(folded, 1))
    ]
    parts = iter(zip(*spellings, strict=True))
    marked: dict[str, list[Word]] = {side: [] for side in pieces}
    for side, some in pieces.items():
        fate = fates[rows[side]]
        for piece in some:
            found = [fate[word] for spelling in next(parts) for word in spelling if word in fate and word != ASIDE]
            role = min((role for role, _, _ in found), default=Role.FILLER)
            close = min((close for of, close, _ in found if of == role), default=1) if role != Role.FILLER else 1
            agreement = "same" if close == 1 else "near" if close >= NEAR else "different"
            marked[side].append(Word(piece, ROLES.get(role, "type"), agreement, any(rare for _, _, rare in found)))
    return marked
