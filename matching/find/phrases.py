"""Free text about a place, taken apart into its name, its areas and its address.

The text is cut by its grammar alone. The list may join the pieces again, but never trims one to fit a record:
“New Gyaranya Clinic” must not become “Gyaranya Clinic”.
"""

import re
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from matching.engine.arrays import Floats, Ints
from matching.engine.words import Role
from matching.find.patterns import GONE, WORDS, any_of
from matching.find.retrieval import Retriever, best

MOST_PIECES = 40
MOST_AREAS = 5
AREA_WORDS = 5  # in an area's name
REACH = 3  # pieces on either side that may belong to a name
WHOLE_NAME = 0.9  # cosine with a name of the list, from which pieces are joined whatever stands between them
LEADS = {"towards": 0.5, "away": -1.5}

_LEAD = "|".join(f"(?P<{kind}>{any_of(WORDS[kind])})" for kind in ("towards", "away", "between"))
_BREAK = re.compile(
    rf"(?P<stop>[,;:?!|\n\t{GONE}]+|\s[-–—]\s|(?<=[^\W_]{{5}})\.\s)|\b\d[\d,.]*\s?{any_of(WORDS['units'])}(?:\sof\b)?|{_LEAD}"
)
STREET = re.compile(any_of(WORDS["streets"]))
_LEVELS = {field: re.compile(any_of(words) + r"\W*$") for field, words in WORDS["levels"].items()}
_COUNTRIES = {name.casefold() for name in WORDS["countries"]}


@dataclass(frozen=True)
class Piece:
    start: int
    end: int
    lead: str  # the kind of word before it
    is_apart: bool  # punctuation stands before it
    area: str = ""  # the list's name for it, if it is one of its areas


def _pieces(text: str) -> list[Piece]:
    pieces, at, lead, is_apart = [], 0, "", True
    for found in [*_BREAK.finditer(text), None]:
        end = found.start() if found else len(text)
        if found and found.lastgroup != "stop" and found[0].istitle() and text[at:end].strip():
            continue  # a capital in the middle of a phrase belongs to a name: “Care For All”
        if (words := re.search(r"[^\s.\"“”].*[^\s.\"“”]|\w", text[at:end])) and re.search(r"\w", words[0]):
            pieces.append(Piece(at + words.start(), at + words.end(), lead, is_apart))
            lead, is_apart = "", False
        if found:
            at, is_apart = found.end(), is_apart or found.lastgroup == "stop"
            lead = found.lastgroup if found.lastgroup in LEADS else lead
    return pieces[:MOST_PIECES]


def _level(text: str) -> str | None:
    """The lowest that it names, since a subcounty ends as a county does."""
    return next((field for field, ending in reversed(_LEVELS.items()) if ending.search(text)), None)


class Phrases:
    def __init__(self, text: str, retriever: Retriever, has_point: bool) -> None:
        self.text, self.retriever, self.gazetteer = text, retriever, retriever.gazetteer
        self.values: dict[str, str] = {}
        self.pieces = self._with_areas(_pieces(text))
        self.unused = list(self.pieces)
        if self.pieces:
            self._place(self._name(), has_point)

    def _said(self, first: Piece, last: Piece | None = None) -> str:
        return self.text[first.start : (last or first).end]

    @property
    def left_out(self) -> list[str]:
        return [self._said(piece) for piece in self.unused]

    def _with_areas(self, pieces: list[Piece]) -> list[Piece]:
        """Areas are whole pieces, or are peeled off their ends: “Gyaranya health post Gwale Kano”."""
        if not self.gazetteer.fields:
            return pieces
        words = [list(re.compile(r"\S+").finditer(self.text, p.start, p.end))[-2 * AREA_WORDS :] for p in pieces]
        spans = [
            (first.start(), last.end())
            for some in words[-2 * MOST_AREAS :]
            for n, first in enumerate(some)
            for last in some[n : n + AREA_WORDS]
        ]
        names = dict(zip(spans, self.gazetteer.names_of([self.text[start:end] for start, end in spans]), strict=True))
        found = []
        for piece, some in zip(pieces, words, strict=True):
            peeled: list[Piece] = []
            while starts := [w.start() for w in some if self.gazetteer.levels(names.get((w.start(), piece.end), ""))]:
                if starts[0] == piece.start:
                    break
                peeled.insert(0, Piece(starts[0], piece.end, "", False, names[starts[0], piece.end]))
                piece = replace(piece, end=max(word.end() for word in some if word.start() < starts[0]) if starts[0] > some[0].start() else starts[0] - 1)
            name = names.get((piece.start, piece.end), "")
            area = self.gazetteer.nearest(name) if found else name * bool(self.gazetteer.levels(name))
            found += [replace(piece, area=area), *peeled]
        return found

    def _name(self) -> Ints:
        """Take the name out of the pieces. Returns the records that it is most like."""
        pieces, label = self.pieces, self.retriever.pack.label
        if len(pieces) == 1:
            self.values[label], self.unused = self._said(pieces[0]), []
            return np.empty(0, np.int32)
        runs = [
            (first, last)
            for first in range(len(pieces))
            for last in range(first, min(first + REACH + 1, len(pieces)))
            if GONE not in self._said(pieces[first], pieces[last])
        ]
        reading = self.retriever.read([self._said(pieces[first], pieces[last]) for first, last in runs])
        owner, gram = reading.grams()
        named, typed = (dict(zip(runs, reading.having(role), strict=True)) for role in (Role.IDENTIFYING, Role.TYPE))
        cosines: dict[tuple[int, int], Floats] = {}

        def likeness(run: tuple[int, int]) -> float:
            if run not in cosines:
                cosines[run] = self.retriever.index.names.cosines(gram[owner == runs.index(run)])
            return float(cosines[run].max(initial=0))

        def promise(n: int) -> float:
            piece = pieces[n]
            is_other = piece.area or _level(self._said(piece)) or STREET.search(self._said(piece))
            return LEADS.get(piece.lead, 0) + (1.2 if typed[n, n] and not piece.area else -1.2 * bool(is_other))

        promising = sorted(range(len(pieces)), key=lambda n: -promise(n))[: REACH + 1]
        promising = [n for n in promising if promise(n) > promise(promising[0]) - 1]
        first = last = max(promising, key=lambda n: promise(n) + likeness((n, n)) - n / 100)
        while (first, last + 1) in named and not pieces[last + 1].lead and not pieces[last + 1].area and not named[last + 1, last + 1]:
            last += 1  # “, annex” and “, Health Centre II” say nothing by themselves
        if not named[first, last] and (first, last + 1) in named and not pieces[last + 1].is_apart:
            last += not (_level(self._said(pieces[last + 1])) or self.text[pieces[last].end : pieces[last + 1].start].strip() == "in")
        own = first, last
        for run in runs:
            more = [pieces[n] for n in range(run[0], run[1] + 1) if not own[0] <= n <= own[1]]
            if more and run[0] <= own[0] and own[1] <= run[1] and likeness((first, last)) < 0.999:
                least = WHOLE_NAME if any(piece.area or piece.lead for piece in more) else 0.7
                if likeness(run) > max(least, likeness((first, last)) + 0.01):
                    first, last = run
        self.values[label] = self._said(pieces[first], pieces[last])
        kept = [piece for piece in pieces[first + 1 : last + 1] if piece.area and piece.is_apart]
        self.unused = [*pieces[:first], *kept, *pieces[last + 1 :]]
        return best(cosines[first, last], 20, max(likeness((first, last)) - 0.05, 0.3)) if likeness((first, last)) else np.empty(0, np.int32)

    def _take(self, piece: Piece, field: str, value: str | None = None) -> None:
        self.values[field] = value or self._said(piece)
        self.unused.remove(piece)

    def _place(self, alike: Ints, has_point: bool) -> None:
        fields = [field.name for field in self.retriever.pack.fields]
        streets = [piece for piece in self.unused if not piece.area and STREET.search(self._said(piece))]
        if streets and "address" in fields:
            self._take(streets[0], "address")
        areas = [piece for piece in self.unused if piece.area and piece.lead != "away"][-MOST_AREAS:]
        options = [[*self.gazetteer.levels(piece.area), ""] for piece in areas]
        ways = (way for way in product(*options) if len({*way} - {""}) == len(way) - way.count(""))
        for piece, field in zip(areas, max(ways, key=lambda way: self._merit(areas, way, alike)), strict=True):
            if field:
                is_exact = self.gazetteer.names_of([self._said(piece)])[0] == piece.area
                self._take(piece, field, self.gazetteer.written(field, piece.area) if is_exact else None)

        # An area that the list lacks speaks against every record in it, so it must not be dropped.
        for piece in [piece for piece in self.unused if piece.lead != "away" and not piece.area]:
            level = "country" if self._said(piece).casefold() in _COUNTRIES else _level(self._said(piece))
            if level and level in fields and level not in self.values:
                self._take(piece, level)
        is_placed = has_point or any(field in self.values for field in _LEVELS)
        last = next((piece for piece in reversed(self.pieces) if self._said(piece).casefold() not in _COUNTRIES), None)
        if last in self.unused and not is_placed and (widest := next(iter(_LEVELS))) in self.gazetteer.fields:
            assert last
            before = self.text[: last.start].rstrip()
            if re.fullmatch(r"[A-Z][^\W\d]+(?:[ -][A-Z][^\W\d]+)?", self._said(last)) and before.endswith((",", " in")):
                self._take(last, widest)

    def _merit(self, areas: list[Piece], way: tuple[str, ...], alike: Ints) -> tuple[int, ...]:
        """Of reading these areas as these levels. Many a name is both a district and a ward."""
        gazetteer = self.gazetteer
        read = [(piece, field) for piece, field in zip(areas, way, strict=True) if field]
        hints = sum(_level(self._said(piece)) == field for piece, field in read)
        agreeing = sum((gazetteer.holds(field, piece.area, alike) for piece, field in read), np.zeros(len(alike), int))
        nested = gazetteer.has_path({field: piece.area for piece, field in read})
        levels = [gazetteer.fields.index(field) for _, field in read]
        return len(read), nested, hints, int(agreeing.max(initial=0)), -sum(levels), levels == sorted(levels, reverse=True)
