"""Free text about a place, as its name, its areas and its address."""

import re
from itertools import product

import numpy as np

from matching.engine.arrays import Ints
from matching.find.naming import Naming
from matching.find.patterns import WORDS
from matching.find.pieces import AWAY, LEVELS, STREET, Piece, pieces_of
from matching.find.retrieval import Retriever

MOST_AREAS = 4
STATE = next(iter(LEVELS))
_COUNTRIES = {name.casefold() for name in WORDS["countries"]}
_PROPER_NAME = re.compile(r"[^\W\d]+(?:[ -][^\W\d]+)?")


class Phrases:
    """`values` are by field, and `unused` are the pieces that went into none."""

    def __init__(self, text: str, retriever: Retriever, has_point: bool) -> None:
        self.gazetteer, self.fields = retriever.gazetteer, [field.name for field in retriever.pack.fields]
        self.values: dict[str, str] = {}
        self.unused = pieces = pieces_of(text, self.gazetteer)
        if len(pieces) == 1:
            self._take(pieces[0], retriever.pack.label)
        elif pieces:
            naming = Naming(text, pieces, retriever)
            first, last = naming.name
            self.values[retriever.pack.label] = naming.said(naming.name)
            also_areas = [piece for piece in pieces[first + 1 : last + 1] if piece.area and piece.is_apart]
            self.unused = [*pieces[:first], *also_areas, *pieces[last + 1 :]]
            self._take_areas(naming.alike)
            self._take_others()
            if not has_point and not any(field in self.values for field in LEVELS):
                self._take_unknown_state(text, pieces)

    def _take(self, piece: Piece, field: str, value: str | None = None) -> None:
        self.values[field] = value or piece.text
        self.unused = [each for each in self.unused if each != piece]

    def _take_areas(self, alike: Ints) -> None:
        areas = [piece for piece in self.unused if piece.area and piece.lead != AWAY][-MOST_AREAS:]
        ways = product(*([*self.gazetteer.levels(piece.area), ""] for piece in areas))
        readings = [[(piece, field) for piece, field in zip(areas, way, strict=True) if field] for way in ways]
        distinct = (read for read in readings if len({field for _, field in read}) == len(read))
        for piece, field in max(distinct, key=lambda read: self._merit(read, alike)):
            self._take(piece, field, None if piece.is_misspelt else self.gazetteer.written(field, piece.area))

    def _merit(self, read: list[tuple[Piece, str]], alike: Ints) -> tuple[int, ...]:
        """Of reading these areas as these levels. Many a name is both a district and a ward."""
        gazetteer = self.gazetteer
        nested = gazetteer.has_path({field: piece.area for piece, field in read})
        named_so = sum(piece.level == field for piece, field in read)
        agreeing = sum((gazetteer.holds(field, piece.area, alike) for piece, field in read), np.zeros(len(alike), int))
        levels = [gazetteer.fields.index(field) for _, field in read]
        widening = levels == sorted(levels, reverse=True)
        return len(read), nested, named_so, int(agreeing.max(initial=0)), -sum(levels), widening

    def _take_others(self) -> None:
        """An area that the list lacks speaks against every record in it, so it must not be dropped."""
        for piece in [piece for piece in self.unused if piece.lead != AWAY and not piece.area]:
            field = "address" if STREET.search(piece.text) else piece.level
            field = "country" if piece.text.casefold() in _COUNTRIES else field
            if field and field in self.fields and field not in self.values:
                self._take(piece, field)

    def _take_unknown_state(self, text: str, pieces: list[Piece]) -> None:
        """Or “Gyaranya health post, Lagos” would match in a list of Kano."""
        for piece in [piece for piece in pieces if piece.text.casefold() not in _COUNTRIES][-1:]:
            looks_so = _PROPER_NAME.fullmatch(piece.text) and text[: piece.start].rstrip(" ").endswith(
                (",", "\n", " in")
            )
            if looks_so and piece in self.unused and STATE in self.gazetteer.fields:
                self._take(piece, STATE)
