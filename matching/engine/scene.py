"""The lists as the comparisons see them. Each part is made when a comparison first asks for it."""

from dataclasses import asdict
from functools import cached_property

import numpy as np

from matching.engine.areas import Areas
from matching.engine.arrays import Ints, Pairs, dense, largest
from matching.engine.habits import Habits
from matching.engine.job import Job
from matching.engine.lists import Lists, order_lists
from matching.engine.names import Names
from matching.engine.points import DISTRICT_SIZED, WARD_SIZED, Points
from matching.engine.rarity import DISTINCTIVE, Counts, counts_of
from matching.engine.rules import rules_of

ANCHOR_GROUP = 4  # within one list, a name may stand this often and still mark evident duplicates


class Scene:
    def __init__(self, job: Job, lists: Lists | None = None) -> None:
        """`lists` stand in for the job's own."""
        self.pack, self.lexicon, self.similarities = job.pack, job.lexicon, job.similarities
        self.encoder = job.encoder
        self.lists = lists or order_lists(job.left, job.right, job.pack)
        self.rules = rules_of(job.lexicon)
        self.counts = counts_of(job.pack) if job.counts is None else Counts(job.counts)

    @cached_property
    def names(self) -> Names:
        if self.lists.census and self.lists.is_excerpt:
            return Names(self.lists, self.pack, self.rules, self.counts, Habits(**self.lists.census.facts["habits"]))
        names = Names(self.lists, self.pack, self.rules, self.counts)
        self.lists.fact("habits", lambda: asdict(names.habits))
        return names

    @cached_property
    def anchors(self) -> Pairs:
        """Evident twins: a distinctive name that each list has exactly once. Areas and codes are judged on them."""
        names, lists = self.names, self.lists
        if lists.census:  # a list teaches nothing about itself, and one question too little
            return np.empty(0, np.int32), np.empty(0, np.int32)
        tokens = names.identifying
        rarest = largest(tokens.owner, np.maximum(names.rarity[tokens.word], names.phrase_rarity), len(names.core))
        rare = np.flatnonzero(rarest[: lists.count] >= DISTINCTIVE)
        rare = rare[np.argsort(names.core[rare], kind="stable")]
        core = names.core[rare]
        few = np.bincount(core)[core[1:]] <= (ANCHOR_GROUP if lists.single else 2)
        a, b = rare[:-1], rare[1:]
        twins = (core[:-1] == core[1:]) & few & (lists.single | (lists.side[a] != lists.side[b]))
        return a[twins], b[twins]

    @cached_property
    def areas(self) -> Areas:
        return Areas(self.lists, self.pack.fields_of("area"), self.rules, self.anchors)

    @cached_property
    def points(self) -> Points:
        district = self.areas.own(self.areas.fields[:-1])
        return Points(self.lists, self.pack, district, self.names.core[: self.lists.count], self.anchors)

    def _first_known(self, *choices: Ints) -> Ints:
        """By record, a number for the first of these groups that it has, within its own list."""
        found = np.select(
            [choice >= 0 for choice in choices], [c * len(choices) + n for n, c in enumerate(choices)], -1
        )
        return dense(found * 2 + self.lists.side)

    @cached_property
    def neighbourhood(self) -> Ints:
        """Each record's district, or else a square of that size on the map, or else its wider area."""
        own, fields = self.areas.own, self.areas.fields

        def find() -> Ints:
            return self._first_known(own(fields[-2:-1]), self.points.squares(DISTRICT_SIZED), own(fields[:-1]))

        return self.lists.by_record("neighbourhood", find, of_question=-1)

    @cached_property
    def vicinity(self) -> Ints:
        """Each record's square kilometre, or else its ward, or else its neighbourhood."""
        ward = self.areas.own(self.areas.fields[-1:])
        return self._first_known(self.points.squares(WARD_SIZED), ward, self.neighbourhood.astype(np.int64))

    def prepare(self) -> None:
        """Make the shared parts now, so that the comparisons can be set up side by side."""
        _ = self.points if self.lists.is_excerpt else self.vicinity
