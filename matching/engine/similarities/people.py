"""Similarities of people's names."""

import numpy as np

from matching.engine.arrays import Floats, Ints, codes, largest
from matching.engine.similarities.base import Values
from matching.engine.similarities.wording import NearWords
from matching.engine.weights import Curve

INITIAL = 0.7  # how close an initial comes to a word that starts with it
FIRST_CLASHES, OTHER_CLASHES = 0.0, 0.25
ENOUGH_CLASHES, USUAL_CLASHES = 30, 0.03


class PersonName(NearWords):
    """Every name of a person counts alike, and an initial answers a name that starts with it."""

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        self.initials = codes(self.bag.texts.str.head(1))[0]

    def closeness(self, one: Ints, other: Ints) -> Floats:
        first, short = self.initials, self.words.lengths == 1
        initial = (first[one] == first[other]) & (short[one] | short[other])
        return np.maximum(super().closeness(one, other), INITIAL * initial)

    def weights(self, word: Ints) -> Floats:
        return np.where(self.words.lengths[word] == 1, 0.5, 1)


class NoOtherName(PersonName):
    """1 unless each has a name that the other lacks, as twins have. It weighs nothing, and is there for a hold."""

    label, floor, against = "no other name", 0.0, 0.0
    phrases = dict.fromkeys((FIRST_CLASHES, OTHER_CLASHES), "Each has a name that the other lacks")
    says_little = True

    def measure(self, x: Ints, y: Ints) -> tuple[Floats, Floats]:
        lacks, first_lacks = np.ones((2, len(x)), bool)
        for owner, _, close, _ in self.aligned(x, y):
            unanswered = (close == 0).astype(np.float64)
            lacks &= largest(owner, unanswered, len(x)) > 0
            first_lacks &= largest(owner, unanswered * (np.diff(owner, prepend=-1) > 0), len(x)) > 0
        alike = np.select([first_lacks, lacks], [FIRST_CLASHES, OTHER_CLASHES], 1)
        return np.where(np.minimum(self.groups.sizes[x], self.groups.sizes[y]) > 0, alike, np.nan), np.zeros(len(x))

    @classmethod
    def curve(cls, share: float, against: float | None) -> Curve:
        return Curve([0, 1], [0, 0])

    @classmethod
    def unreliable(cls, of_twins: Floats) -> float:
        """Twins would differ in one place of their names, and so would a marriage. Careless lists differ in both."""
        first, other = (int((of_twins == clash).sum()) for clash in (FIRST_CLASHES, OTHER_CLASHES))
        usual = min(first, other) >= max(ENOUGH_CLASHES, USUAL_CLASHES * len(of_twins), max(first, other) / 3)
        return round((first + other) / len(of_twins), 3) if usual else 0.0
