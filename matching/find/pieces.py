"""Free text, cut into pieces by its punctuation, its small words and the list's areas."""

import re
from dataclasses import dataclass, replace

from matching.find.gazetteer import Gazetteer
from matching.find.patterns import GONE, WORDS, any_of

MOST_PIECES = 40
AREA_WORDS = 5  # in an area's name
LAST_WORDS = 10  # of a piece, among which areas are sought
TOWARDS, AWAY = "towards", "away"

_LEAD = "|".join(f"(?P<{kind}>{any_of(WORDS[kind])})" for kind in (TOWARDS, AWAY, "between"))
_STOP = rf"[,;:?!|\n\t{GONE}]+|\s[-–—]\s|(?<=[^\W_]{{5}})\.\s"
_BREAK = re.compile(rf"(?P<stop>{_STOP})|(?<![\w,.])\d[\d,.]*\s?{any_of(WORDS['units'])}(?:\sof\b)?|{_LEAD}")
_WORD = re.compile(r"\S+")
STREET = re.compile(any_of(WORDS["streets"]))
LEVELS = {field: re.compile(any_of(words) + r"\W*$") for field, words in WORDS["levels"].items()}


@dataclass(frozen=True)
class Piece:
    text: str
    start: int
    lead: str = ""  # whether the word before it points towards or away from the place in question
    is_apart: bool = False  # punctuation or a small word stands before it
    area: str = ""  # the list's name for it, if it is one of its areas
    is_misspelt: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def level(self) -> str | None:
        """The lowest that it names, since a sub county ends as a county does."""
        return next((field for field, ending in reversed(LEVELS.items()) if ending.search(self.text)), None)


def _cut(text: str) -> list[Piece]:
    pieces, at, lead = [], 0, ""
    for found in [*_BREAK.finditer(text), None]:
        between = text[at : found.start() if found else None]
        if found and found.lastgroup != "stop" and found[0].istitle() and between.strip():
            continue  # a capital in the middle of a phrase belongs to a name: “Care For All”
        if re.search(r"\w", words := between.lstrip(' ."“”)]').rstrip(' ."“”([')):
            pieces.append(Piece(words, at + between.index(words), lead, is_apart=True))
            lead = ""
        if found:
            at, lead = found.end(), found.lastgroup if found.lastgroup in (TOWARDS, AWAY) else lead
    return pieces[:MOST_PIECES]


def _starts(piece: Piece) -> list[int]:
    return [word.start() for word in _WORD.finditer(piece.text)][-LAST_WORDS:]


def _endings(piece: Piece) -> list[str]:
    """Each run of words that may be an area."""
    bounds = [*_starts(piece), len(piece.text)]
    return [piece.text[start:end].rstrip() for n, start in enumerate(bounds) for end in bounds[n + 1 :][:AREA_WORDS]]


def pieces_of(text: str, gazetteer: Gazetteer) -> list[Piece]:
    """Areas are whole pieces, or are peeled off their ends: “Gyaranya health post Gwale Kano”."""
    pieces = _cut(text)
    if not gazetteer.fields or not pieces:
        return pieces
    runs = list({run for piece in pieces for run in _endings(piece)})
    names = dict(zip(runs, gazetteer.names_of(runs), strict=True))
    areas = {run: name for run, name in names.items() if gazetteer.levels(name)}
    found: list[Piece] = []
    for piece in pieces:
        peeled: list[Piece] = []
        while start := next((start for start in _starts(piece) if piece.text[start:] in areas), 0):
            peeled.insert(0, Piece(piece.text[start:], piece.start + start, area=areas[piece.text[start:]]))
            piece = replace(piece, text=piece.text[:start].rstrip())
        may_be_misspelt = found and not piece.lead and piece.text in names
        area = gazetteer.nearest(names[piece.text]) if may_be_misspelt else areas.get(piece.text, "")
        found += [replace(piece, area=area, is_misspelt=piece.text not in areas), *peeled]
    return found[:MOST_PIECES]
