"""Which pieces of a free text are the name.

The list may join pieces again, but never trims one to fit a record: “New Gyaranya Clinic” must not become
“Gyaranya Clinic”.
"""

import numpy as np

from matching.engine.arrays import Floats, Ints
from matching.engine.words import Role
from matching.find.patterns import GONE
from matching.find.pieces import AWAY, STREET, TOWARDS, Piece
from matching.find.retrieval import Retriever, best

Run = tuple[int, int]
"""The first and the last of some pieces."""

MOST_JOINED = 4
MOST_TRIED = 4
LEADS = {TOWARDS: 0.5, AWAY: -1.5}
TYPED = 1.2  # a type word outweighs any likeness
# Cosines with a name of the list, from which pieces are one name. It takes more if one could be something else.
JOINED, JOINED_WITH_AREA = 0.7, 0.9


class Naming:
    def __init__(self, text: str, pieces: list[Piece], retriever: Retriever) -> None:
        self.text, self.pieces, self.retriever = text, pieces, retriever
        runs = ((first, last) for first in range(len(pieces)) for last in range(first, len(pieces))[:MOST_JOINED])
        self.runs = [run for run in runs if GONE not in self.said(run)]
        reading = retriever.read([self.said(run) for run in self.runs])
        self._owner, self._grams = reading.grams()
        self._named = dict(zip(self.runs, reading.having(Role.IDENTIFYING), strict=True))
        self._typed = dict(zip(self.runs, reading.having(Role.TYPE), strict=True))
        self._cosines: dict[Run, Floats] = {}
        self.name = self._joined(self._completed(self._likeliest()))

    def said(self, run: Run) -> str:
        return self.text[self.pieces[run[0]].start : self.pieces[run[1]].end]

    def _features(self, run: Run) -> Ints:
        return self._grams[np.flatnonzero(self._owner == self.runs.index(run))]

    def _likeness(self, run: Run) -> float:
        if run not in self._cosines:
            self._cosines[run] = self.retriever.index.names.cosines(self._features(run))
        return float(self._cosines[run].max(initial=0))

    @property
    def alike(self) -> Ints:
        """The records whose names are most like it."""
        least = max(self._likeness(self.name) - 0.05, 0.3)
        return best(self._cosines[self.name], 50, least)

    def _promise(self, n: int) -> float:
        piece = self.pieces[n]
        if self._typed[n, n] and not piece.area:
            return LEADS.get(piece.lead, 0) + TYPED
        return LEADS.get(piece.lead, 0) - TYPED * bool(piece.area or piece.level or STREET.search(piece.text))

    def _likeliest(self) -> int:
        tried = sorted(range(len(self.pieces)), key=lambda n: -self._promise(n))[:MOST_TRIED]
        tried = [n for n in tried if self._promise(n) > self._promise(tried[0]) - 1]
        return max(tried, key=lambda n: self._promise(n) + self._likeness((n, n)) - n / 100)

    def _completed(self, first: int) -> Run:
        """“, annex” says nothing by itself, and “General Hospital” nothing without the “Bichi” that follows it."""
        last, before = first, (first - 1, first - 1)
        if (first - 1, first) in self._named and self._typed[before] and not self._named[before]:
            first -= self.text[self.pieces[first - 1].end : self.pieces[first].start] == " for "  # “Centre for”
        while (first, last + 1) in self._named:
            after = self.pieces[last + 1]
            is_tail = not (self._named[last + 1, last + 1] or after.area or after.lead)
            is_needed = not (self._named[first, last] or after.level or after.lead == AWAY)
            if not (is_tail or (is_needed and not (after.area and after.is_apart) and not STREET.search(after.text))):
                break
            last += 1
        return first, last

    def _is_one_of_several(self, own: Run, run: Run, area: str) -> bool:
        """“Health post, Wasai” may be any of those in Wasai, and not only “Wasai Health Post”."""
        gazetteer, names = self.retriever.gazetteer, self.retriever.index.names
        others = np.setdiff1d(names.having_all(self._features(own)), names.having_all(self._features(run)), True)
        return any(gazetteer.holds(field, area, others).any() for field in gazetteer.levels(area))

    def _joined(self, own: Run) -> Run:
        found = own
        for run in (run for run in self.runs if run != own and run[0] <= own[0] and own[1] <= run[1]):
            more = [*self.pieces[run[0] : own[0]], *self.pieces[own[1] + 1 : run[1] + 1]]
            if self._likeness(found) > 0.99 and self._named[found]:
                break
            if not self._named[own] and any(
                each.area and self._is_one_of_several(own, run, each.area) for each in more
            ):
                continue
            least = JOINED_WITH_AREA if any(each.area or each.lead for each in more) else JOINED
            if self._likeness(run) > max(least, self._likeness(found) + 0.01):
                found = run
        return found
