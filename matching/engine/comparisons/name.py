"""Identifying words: what two names share, what contradicts, and what one merely omits."""

from collections.abc import Callable, Iterator
from dataclasses import asdict

import numpy as np
import polars as pl

from matching.engine.alignment import Side, align, best_readings
from matching.engine.arrays import (
    Floats,
    Ints,
    Mask,
    Pairs,
    codes,
    earlier_equals,
    join_keys,
    largest,
    lookup,
    repeats,
    total,
)
from matching.engine.comparisons.base import Batch, Comparison, Evidence, Factor, Shown, Spec
from matching.engine.comparisons.name_sentences import name_factors
from matching.engine.job import Context
from matching.engine.name_search import NameSearch
from matching.engine.rarity import rarity_nearby
from matching.engine.scene import Scene
from matching.engine.text import fold, sound, words_of
from matching.engine.words import NEAR, Role

PLACING_WEIGHT = 0.3  # of a left-over word that only repeats either record's area or address
PLACING_WORDS = 3
ASIDE_WEIGHT = 0.5
ALONE_NEARBY, ALONE_IN_DISTRICT = 1, 2
SHOWS_TYPE_WORDS = 10  # records; in fewer, a name in an unknown language may be nothing but type words
SAME_NAME = 0.1, 0.45  # the most that may contradict, and be omitted, in what is still one name


class NameComparison(Comparison):
    def __init__(self, spec: Spec, scene: Scene) -> None:
        super().__init__(spec, scene)
        names = self.names = scene.names
        tokens = names.identifying
        self.sound = names.words.sound[tokens.word]
        self.record = names.record_of_reading[tokens.owner]
        _, first, inverse = np.unique(join_keys(self.record, self.sound), return_index=True, return_inverse=True)
        self.namesakes = self._nearby(self.record[first], self.sound[first])[inverse]
        self.rarity = np.minimum(names.rarity[tokens.word], rarity_nearby(self.namesakes))
        self.placing = self._placing_words([f for f in spec.get("placed_by", []) if scene.lists.has(f)])
        is_placing = np.bincount(self.placing.ravel() + 1, minlength=len(names.words.sounds) + 1)[1:] > 0
        self.is_placing = scene.lists.counted("placing words", names.words.sounds, is_placing)

        # A word that repeats the record's own area says where it is, not which, unless the name has no other.
        placing = self._places(np.arange(len(self.sound)), self.record)
        placing &= (total(tokens.owner, ~placing, len(names.core)) > 0)[tokens.owner]
        self.weight = np.select([placing, tokens.aside], [PLACING_WEIGHT, ASIDE_WEIGHT], 1).astype(np.float32)
        self.worth = self.weight * self.rarity
        main = np.flatnonzero(self.weight == largest(tokens.owner, self.weight, len(names.core))[tokens.owner])
        self.leads = np.zeros(len(self.sound), bool)
        self.leads[main[np.diff(tokens.owner[main], prepend=-1) > 0]] = True

        self.alone = scene.lists.by_record("alone", self._alone, of_question=ALONE_IN_DISTRICT)
        self.typed = np.bincount(names.tokens.owner[names.role == Role.TYPE], minlength=names.forms) > 0

    def _alone(self) -> Ints:
        """By record, how far around no other record of its list has its name."""
        scene, lists = self.scene, self.scene.lists
        if not self.names.habits.covered and max(lists.sizes) < SHOWS_TYPE_WORDS:
            return np.zeros(lists.count, np.int8)
        if lists.single:
            return np.full(lists.count, ALONE_IN_DISTRICT, np.int8)
        wording = self.names.wording[: lists.count] + 1
        alone = [repeats(join_keys(area, wording)) == 1 for area in (scene.neighbourhood, scene.vicinity)]
        return np.select(alone, [ALONE_IN_DISTRICT, ALONE_NEARBY], 0).astype(np.int8)

    def _places(self, tokens: Ints, records: Ints) -> Mask:
        """Whether each token is a word of that record's areas or address."""
        found = self.is_placing[self.sound[tokens]]
        found[found] = (self.placing[records[found]] == self.sound[tokens[found], None]).any(axis=1)
        return found

    def _nearby(self, record: Ints, key: Ints) -> Floats:
        """How many records of its own list and neighbourhood have each key."""
        area, sounds = self.scene.neighbourhood[record], self.names.words.sounds

        def keys() -> Iterator[str]:
            yield from map("{} {}".format, area.tolist(), sounds[key].to_list(), strict=True)

        count = self.scene.lists.counted("nearby", keys(), repeats(join_keys(area, key)), above=1).astype(np.float32)
        return np.maximum(count / 2, 1) if self.scene.lists.single else count

    def _placing_words(self, fields: list[str]) -> Ints:
        """By record, the sounds of the first few words of each of these fields; -1 where there is none."""
        blocks = [np.empty((self.scene.lists.count, 0), np.int32)]
        if not fields:
            return blocks[0]
        coded = [codes(self.scene.lists.records[field]) for field in fields]
        texts = pl.concat([distinct for _, distinct in coded])
        owner, words = words_of(fold(texts), PLACING_WORDS, shortest=3)
        found = np.full((len(texts), PLACING_WORDS), -1, np.int32)
        found[owner, earlier_equals(owner)] = lookup(sound(words), self.names.words.sounds)
        for code, distinct in coded:
            table, found = np.vstack([found[: len(distinct)], [-1] * PLACING_WORDS]), found[len(distinct) :]
            blocks.append(table[:, (table >= 0).any(axis=0)].astype(np.int32)[code])
        return np.hstack(blocks)

    def channels(self) -> dict[str, Callable[[], Pairs]]:
        return NameSearch(self.scene, self.weight == 1).channels()

    def _left_over(self, side: Side, batch: Batch) -> Floats:
        weight = self.weight[side.token]
        at = np.flatnonzero(side.close < NEAR)
        token, pair = side.token[at], side.pair[at]
        weight[at[self._places(token, batch.a[pair]) | self._places(token, batch.b[pair])]] = PLACING_WEIGHT
        return total(side.pair, (1 - side.close) * self.rarity[side.token] * weight, len(batch.a))

    def _shared(self, side: Side, count: int) -> Evidence:
        """What one side's agreeing words are worth."""
        hit = np.flatnonzero(side.close)
        pair, token, close, worth = side.pair[hit], side.token[hit], side.close[hit], side.worth[hit]
        near, same = close >= NEAR, close > 0.9
        phrase = same & np.roll(same, -1) & (np.roll(token, -1) == token + 1)
        distinctive = np.maximum(np.minimum(worth, self.rarity[token]), phrase * self.names.phrase_rarity[token])
        return {
            "shared": total(pair, close * worth * self.weight[token], count),
            "spelling": largest(pair, close, count),
            "first_words": total(pair, close * self.leads[token], count),
            "place_name": total(pair, near & self.leads[token] & self.is_placing[self.sound[token]], count),
            "rarest": largest(pair[near], distinctive[near], count),
            "namesakes": -largest(pair[near], -self.namesakes[token[near]], count, -np.inf),
        }

    def compare(self, batch: Batch) -> None:
        names = self.names
        x, y = best_readings(names, batch.a, batch.b, self.worth)
        aligned = align(names, x, y, self.worth)
        forms = batch.forms = names.form_of_reading[x], names.form_of_reading[y]
        one, other = (self._shared(side, len(x)) for side in aligned.sides)
        left_over = [self._left_over(side, batch) for side in aligned.sides]
        less, more = np.minimum(*left_over), np.maximum(*left_over)
        named, alike = (names.core[x] >= 0) & (names.core[y] >= 0), one["spelling"] > 0
        namesakes = np.sqrt((other if self.scene.lists.is_excerpt else one)["namesakes"] * other["namesakes"])
        wording = names.wording[forms[0]], names.wording[forms[1]]
        comparable = (wording[0] >= 0) & (wording[1] >= 0) & (self.typed[forms[0]] == self.typed[forms[1]])
        same_name = (one["spelling"] > 0.8) & (less <= SAME_NAME[0]) & (more <= SAME_NAME[1])
        batch.evidence |= {
            "shared": np.where(named, np.minimum(one["shared"], other["shared"]), np.nan),
            "agreement": np.where(named, aligned.agreement, np.nan),
            "spelling": np.where(alike, one["spelling"], np.nan),
            "first_words": np.where(alike, (one["first_words"] + other["first_words"]) / 2, np.nan),
            "place_name": np.minimum(one["place_name"], other["place_name"]),
            "namesakes": np.where(np.isfinite(namesakes), namesakes, np.nan),
            "contradiction": less,
            "omission": more - less,
            "wording": np.where(comparable, wording[0] == wording[1], np.nan),
            "rarest": np.minimum(one["rarest"], other["rarest"]),
            "unique_name": same_name * np.minimum(self.alone[batch.a], self.alone[batch.b]),
        }

    def vouches(self, evidence: Evidence) -> Floats:
        return np.clip(2 * np.nan_to_num(evidence["agreement"]), 0, 1)

    def likeness(self) -> Ints:
        return join_keys(self.scene.neighbourhood, self.names.wording[: self.scene.lists.count] + 1)

    def terms(self) -> dict[str, list[str]]:
        return {
            "shared": ["shared", "agreement", "spelling", "first_words", "place_name", "namesakes"],
            "left_over": ["contradiction", "omission"],
            "wording": ["wording"],
        }

    def learned(self, evidence: Evidence, probability: Floats) -> Context:
        return {"habits": asdict(self.names.habits)}

    @staticmethod
    def describe(spec: Spec, shown: Shown) -> Iterator[Factor]:
        return name_factors(shown)
