"""Names taken apart into type words, qualifiers and identifying words."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from matching.engine import habits as learn
from matching.engine import rarity
from matching.engine.arrays import (
    Floats,
    Groups,
    Ints,
    Mask,
    bag_codes,
    codes,
    join_keys,
    lookup,
    split_keys,
)
from matching.engine.habits import Habits
from matching.engine.lists import Lists
from matching.engine.rarity import Counts
from matching.engine.rules import Rules
from matching.engine.text import fold, sound, words_of
from matching.engine.words import Role, Words
from packs.entries import MOST_EXPANSIONS
from packs.pack import Pack

MOST_WORDS = 24  # of a name; the rest are not compared
MOST_OTHER_NAMES = 4
MOST_JOINS = 2
STOCK_PHRASE = 30  # two type words that meet more often than this are not read as a name


@dataclass(frozen=True)
class Tokens:
    """Words in use: each with the form or the reading that it stands in, in the order written."""

    owner: Ints
    word: Ints
    aside: Mask  # it follows a bracket or a comma that follows an identifying word

    def take(self, which: Ints | Mask) -> Tokens:
        return Tokens(self.owner[which], self.word[which], self.aside[which])

    @property
    def followed(self) -> Mask:
        """Whether the next token has the same owner and stands in the same part of the name."""
        same = (self.owner[1:] == self.owner[:-1]) & (self.aside[1:] == self.aside[:-1])
        return np.append(same, False)[: len(self.owner)]


class Names:
    """A record has one or more forms: its name, its other names, and each further expansion of an abbreviation.
    Form n is record n's name as first read.

    A form has one or more readings: its identifying words as written, and with two neighbours joined wherever
    the lists also write them as one. The best pair of readings counts, so a further one never lowers agreement.
    """

    def __init__(self, lists: Lists, pack: Pack, rules: Rules, counts: Counts, habits: Habits | None = None) -> None:
        self.lists, self.rules, self.counts = lists, rules, counts
        self._learning = habits is None
        self.habits = habits or Habits()
        self.record_of_form, texts = self._forms(pack.label, pack.fields_of("names"))
        self.forms = len(texts)
        owner, pieces = words_of(texts, MOST_WORDS)
        word, distinct = codes(pieces)
        self.words = Words(distinct, rules, counts)
        self.tokens, self.role = self._sort_words(owner, word)
        self._read()
        self._weigh()

    def _forms(self, field: str, other_fields: list[str]) -> tuple[Ints, pl.Series]:
        parts, folded = [], fold(self.lists.records[field])
        for side, rows in self.lists.sides.items():
            if self._learning:
                self.habits.prefixes[side] = learn.find_prefixes(folded[rows], self.rules)
            parts.append(learn.without_prefixes(folded[rows], self.habits.prefixes.get(side, [])))
        folded, record = pl.concat(parts), np.arange(self.lists.count, dtype=np.int32)
        for others in filter(self.lists.has, other_fields):
            more = self.lists.records.select(pl.col(others).str.split(";").list.head(MOST_OTHER_NAMES))
            more = more.with_row_index("record").explode(others).drop_nulls()
            folded, record = pl.concat([folded, fold(more[others])]), np.append(record, more["record"].to_numpy())
        records, texts = [record], [self.rules.rewrite(folded)]
        for n in range(1, MOST_EXPANSIONS):
            ambiguous = self.rules.has_expansion(folded, n)
            if not ambiguous.any():
                break
            folded, record = folded.filter(ambiguous), record[ambiguous.to_numpy()]
            records.append(record)
            texts.append(self.rules.rewrite(folded, n))
        return np.concatenate(records).astype(np.int32), pl.concat(texts)

    def _sort_words(self, owner: Ints, word: Ints) -> tuple[Tokens, Ints]:
        """Each token's role: its word's, unless its place in the name says otherwise."""
        words, habits = self.words, self.habits
        in_list = [
            ((owner >= rows.start) & (owner < rows.stop), rows.stop - rows.start) for rows in self.lists.sides.values()
        ]
        if self._learning:
            found = [learn.find_type_words(words, word[these], size) for these, size in in_list]
            habits.type_words = words.texts.gather(np.unique(np.concatenate(found))).to_list()
        words.role[words.numbers(habits.type_words)] = Role.TYPE
        role = words.role[word]

        starts = Groups.of(owner, self.forms).starts[owner]

        def earlier(flags: Mask) -> Mask:
            before = np.cumsum(flags, dtype=np.int32) - flags
            return before > before[starts]

        named = earlier(role == Role.IDENTIFYING)
        tokens = Tokens(owner, word, earlier((role == Role.MARK) & named))
        next_role, next_word = np.roll(role, -1), np.roll(word, -1)
        letter = (
            (role == Role.QUALIFIER) & (words.lengths[word] == 1) & (words.sound_letters[words.sound[word], 0] > 96)
        )
        initial = ~earlier(role != Role.MARK) | (tokens.followed & (next_role == Role.IDENTIFYING) & ~named)
        role[letter & initial] = Role.IDENTIFYING

        is_numeral = np.zeros(len(words.role), bool)
        is_numeral[words.numbers([w for w, (kind, _) in self.rules.qualifiers.items() if kind == "numeral"])] = True
        numbered = (role == Role.TYPE) & tokens.followed & is_numeral[next_word]
        if self._learning and numbered.any():
            identifying = role == Role.IDENTIFYING
            core = bag_codes(owner[identifying], word[identifying], self.forms)
            graded = []
            for these, size in in_list:
                at = np.flatnonzero(these & numbered)
                graded += learn.find_graded(
                    words.meaning[word[at]], words.meaning[next_word[at]], core[owner[at]], size
                )
            habits.graded = words.texts.filter(np.isin(words.meaning, graded)).to_list()
        role[np.flatnonzero(numbered & np.isin(word, words.numbers(habits.graded))) + 1] = Role.TYPE
        return tokens, role

    def _phrases(self, tokens: Tokens, at: Ints) -> tuple[Ints, pl.Series]:
        """The distinct sounds of each token at `at` joined with its next, and which of them each has."""
        distinct, inverse = np.unique(join_keys(tokens.word[at], tokens.word[at + 1]), return_inverse=True)
        first, second = split_keys(distinct)
        return inverse, sound(self.words.texts[first] + self.words.texts[second])

    def _joins(self) -> tuple[Ints, Ints]:
        """Where a token and its next are elsewhere written as one identifying word, and that word."""
        words, identifying = self.words, self.role == Role.IDENTIFYING
        at = np.flatnonzero(self.tokens.followed)
        phrase, sounds = self._phrases(self.tokens, at)
        uses = self.lists.counted("stock phrases", sounds, np.bincount(phrase), above=STOCK_PHRASE)
        stock = (uses[phrase] > STOCK_PHRASE) & ~identifying[at] & ~identifying[at + 1]
        at, phrase = at[~stock], phrase[~stock]
        word_of_sound = np.full(len(words.sounds) + 1, -1, np.int32)
        candidates = np.flatnonzero(words.role == Role.IDENTIFYING)
        np.maximum.at(word_of_sound, words.sound[candidates], candidates)
        joined = word_of_sound[lookup(sounds, words.sounds)][phrase]
        new = (joined >= 0) & (words.sound[joined] != words.sound[self.tokens.word[at]])
        new &= words.sound[joined] != words.sound[self.tokens.word[at + 1]]
        at, joined = at[new], joined[new]
        owner = self.tokens.owner[at]
        few = np.arange(len(at)) - Groups.of(owner, self.forms).starts[owner] < MOST_JOINS
        return at[few], joined[few]

    def _read(self) -> None:
        """Reading n is form n as written; the joined readings follow."""
        tokens, identifying = self.tokens, self.role == Role.IDENTIFYING
        at, joined = self._joins()
        join, copied = Groups.of(tokens.owner, self.forms).items(tokens.owner[at])
        is_join = copied == at[join]
        kept = is_join | (identifying[copied] & (copied != at[join] + 1))
        written = tokens.take(identifying)
        self.identifying = Tokens(
            np.append(written.owner, self.forms + join[kept]),
            np.append(written.word, np.where(is_join, joined[join], tokens.word[copied])[kept]),
            np.append(written.aside, tokens.aside[copied][kept]),
        )
        self.form_of_reading = np.append(np.arange(self.forms, dtype=np.int32), tokens.owner[at])
        self.record_of_reading = self.record_of_form[self.form_of_reading]
        self.words_of_reading = Groups.of(self.identifying.owner, len(self.form_of_reading))
        self.readings = np.argsort(self.record_of_reading, kind="stable").astype(np.int32)
        self.readings_of_record = Groups.of(self.record_of_reading, self.lists.count)

        words, count = self.words, len(self.form_of_reading)
        self.core = bag_codes(self.identifying.owner, words.sound[self.identifying.word], count)
        self.run_on, self.run_on_lengths = words.run_together(self.identifying.word, self.words_of_reading)
        spoken = tokens.take(self.role < Role.FILLER)
        self.wording = bag_codes(spoken.owner, words.meaning[spoken.word], self.forms)

    def _bearers(self, what: str, record: Ints, key: Ints, sounds: pl.Series) -> Floats:
        """For each key, how many records have it in the list that has it most."""
        record, key = split_keys(np.unique(join_keys(record, key)))
        second, keys = record >= self.lists.first.stop, len(sounds)
        most = np.maximum(np.bincount(key[second], minlength=keys), np.bincount(key[~second], minlength=keys))
        most = self.lists.counted(what, sounds, most, above=1)
        return most / 2 if self.lists.single else most.astype(np.float64)  # in one list, a place may stand twice

    def _rarity(self, seen: Ints, bearers: Floats) -> Floats:
        by_counts = self.counts.rarity(seen)
        if not self.habits.covered:
            by_counts = np.minimum(by_counts, rarity.UNKNOWN)
        if not (self._learning or self.lists.is_excerpt):  # a few records by themselves say nothing of their lists
            return by_counts
        words = self.lists.fact("words", lambda: len(self.tokens.word) // len(self.lists.sides))
        return np.minimum(by_counts, rarity.rarity_in_lists(bearers, words))

    def _language_is_known(self) -> bool:
        used = self.tokens.word[self.role < Role.QUALIFIER]
        listed = self.words.meant.is_in(list(self.rules.generic)).to_numpy()[used]
        return bool((self.words.seen[used] > 0).sum() > rarity.COVERED * len(used) or listed.sum() * 4 >= len(used))

    def _weigh(self) -> None:
        words, tokens = self.words, self.identifying
        record = self.record_of_reading[tokens.owner]
        if self._learning:
            self.habits.covered = max(self.lists.sizes) >= rarity.OWN_COUNTS_FROM or self._language_is_known()
        bearers = self._bearers("words", record, words.sound[tokens.word], words.sounds)
        self.rarity = self._rarity(words.seen, bearers[words.sound])
        if self._learning:
            demoted = (self.rarity < rarity.DISTINCTIVE) & (self.counts.rarity(words.seen) >= rarity.DISTINCTIVE)
            self.habits.common_words = words.texts.filter(demoted & self.habits.covered).to_list()

        at = np.flatnonzero(tokens.owner[1:] == tokens.owner[:-1])
        phrase, sounds = self._phrases(tokens, at)
        self.phrase_rarity = np.zeros(len(tokens.word), np.float32)  # of each identifying token with its next
        bearers = self._bearers("phrases", record[at], phrase, sounds)
        self.phrase_rarity[at] = self._rarity(self.counts.of(sounds), bearers)[phrase]
