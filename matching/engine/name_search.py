"""Candidates by name: the same name, a shared rare word, and the nearest spellings overall and nearby."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from scipy import sparse

from matching.engine import search
from matching.engine.arrays import Ints, Mask, Pairs, bag_codes, codes, dense, join_keys, scramble
from matching.engine.points import DISTRICT_SIZED
from matching.engine.scene import Scene
from matching.engine.words import Role

LARGE_AREA = 2000  # records; where areas are larger, the map's squares are searched as well


def _both(one: Pairs, other: Pairs) -> Pairs:
    return np.append(one[0], other[0]), np.append(one[1], other[1])


class NameSearch:
    def __init__(self, scene: Scene, telling: Mask) -> None:
        """`telling` are those of the identifying tokens that neither stand aside nor repeat the record's area."""
        self.telling = telling
        self.scene, self.lists, self.names = scene, scene.lists, scene.names
        self.located = all(scene.points.usable[rows].any() for rows in self.lists.sides.values())
        tokens = self.names.identifying
        record, heard = self.names.record_of_reading[tokens.owner], self.names.words.sound[tokens.word]
        self.words = search.incidence(record, heard, (self.lists.count, len(self.names.words.sounds)))

    def channels(self) -> dict[str, Callable[[], Pairs]]:
        scene, blocks = self.scene, self.scene.areas.blocks
        found = {"name": self.same_name, "word": self.rare_word, "spelling": self.spelling}
        if placed := (blocks >= 0).any():
            found["area"] = lambda: self.spelling_within(blocks)
        large = not placed or np.median(np.bincount(blocks + 1)[blocks + 1]) > LARGE_AREA
        if large and self.located:
            found["square"] = lambda: self.spelling_within(scene.points.squares(DISTRICT_SIZED))
        return found

    def _sharing(self, key: Ints, window: int) -> Pairs:
        """Where many records have the key, each meets those nearest to it."""
        areas, count = self.scene.areas, self.lists.count
        near = [self.scene.points.curve] if self.located else [level.name for level in areas.levels[-1:]]
        return search.sharing_a_key(self.lists, key[:count], [areas.blocks, *near], window)

    def same_name(self) -> Pairs:
        """The same identifying words, with or without those that only say where, or the same words altogether."""
        names, tokens = self.names, self.names.identifying.take(self.telling)
        main = bag_codes(tokens.owner, names.words.sound[tokens.word], len(names.core))
        return _both(_both(self._sharing(names.core, 3), self._sharing(main, 2)), self._sharing(names.wording, 2))

    def rare_word(self) -> Pairs:
        return search.most_alike(self.lists, search.weighted(self.words), top=4, least=0.2, most_holders=30)

    def spelling(self) -> Pairs:
        """The nearest by n-grams, and those with the same consonants, whose n-grams may all differ."""
        tokens, words = self.names.identifying, self.names.words
        consonants = words.sounds.str.replace_many(list("aeiou"), [""] * 5)
        skeleton = codes(consonants.zip_with(consonants.str.len_bytes() > 2, words.sounds))[0]
        key = bag_codes(tokens.owner, skeleton[words.sound[tokens.word]], len(self.names.core))
        nearest = search.most_alike(self.lists, search.weighted(self._grams(4)), top=3, least=0.35, most_holders=100)
        return _both(nearest, self._sharing(key, 1))

    def spelling_within(self, block: Ints) -> Pairs:
        """Each block gets n-grams of its own, by hashing. A collision proposes a pair, which does no harm."""
        grams = self._trigrams_and_types
        owner = np.repeat(block, np.diff(grams.indptr))
        width = 2 * grams.nnz + 1
        column = (scramble(join_keys(owner, grams.indices)) % np.uint64(width)).astype(np.int32)
        vectors = sparse.csr_matrix((grams.data * (owner >= 0), column, grams.indptr), (self.lists.count, width))
        return search.most_alike(self.lists, vectors, top=6, least=0.15, most_holders=200)

    @cached_property
    def _trigrams_and_types(self) -> sparse.csr_matrix:
        """Nearby, type words help too: they are all that some names have."""
        names = self.names
        typed = names.tokens.take((names.role == Role.TYPE) & (names.tokens.owner < self.lists.count))
        kind = dense(names.words.meaning[typed.word])
        types = search.incidence(typed.owner, kind, (self.lists.count, kind.max(initial=0) + 1))
        return search.weighted(sparse.hstack([self._grams(3), types], format="csr"))

    def _grams(self, size: int) -> sparse.csr_matrix:
        """By record, the n-grams of its identifying words' sounds, a word's start and end included."""
        letters = np.pad(self.names.words.sound_letters, ((0, 0), (1, 1)))
        word, start = np.nonzero(letters[:, size - 2 : -1])
        gram: Ints = np.zeros(len(word), np.int64)
        for step in range(size):
            gram = gram * 256 + letters[word, start + step]
        gram = dense(gram)
        return self.words @ search.incidence(word, gram, (len(letters), gram.max(initial=0) + 1))
