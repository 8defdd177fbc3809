"""The two stages that come in independent parts: searching by one channel, and comparing one batch of pairs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, Protocol

import numpy as np

from matching.engine import decision
from matching.engine.arrays import Evidence, Floats, Ints, Mask, Pairs, in_threads
from matching.engine.binding import as_rows
from matching.engine.evidence import Comparer, select
from matching.engine.fitting import Setting, weights_for
from matching.engine.holds import find_holds
from matching.engine.job import Context, Job
from matching.engine.scene import Scene
from matching.engine.weights import Model
from packs.pack import starting_weights

HOPELESS = -9.0  # log-odds below which a pair is dropped at once
HOPELESS_UNHELD = -2.0  # unless it would be above this without its conflicts


class Stages:
    """The job alone decides what a part gives, so any thread or machine can do any part."""

    def __init__(self, job: Job) -> None:
        self.job, self.scene = job, Scene(job)
        self.comparer, lists = Comparer(self.scene), self.scene.lists
        model = Model.from_data(job.weights or starting_weights(job.pack))
        defaults = {name: curve for c in self.comparer.comparisons for name, curve in c.default_curves().items()}
        self.model = replace(model, curves=defaults | model.curves)
        none = np.zeros(0, np.int32)
        nothing = self.comparer.compare(none, none) | self.comparer.reconsider(none, none, np.zeros(0))
        named = {term: self.comparer.curves.get(term, term) for term in nothing}
        curves = {term: name for term, name in named.items() if name in self.model.curves}
        self.setting = Setting(lists.sizes, lists.single, job.one_to_one, curves, self.model.most_room)
        self.searches = {name: search for c in self.comparer.comparisons for name, search in c.channels().items()}
        if said := job.verdicts.same + job.verdicts.different:
            self.searches["verdict"] = lambda: as_rows(lists, said)

    def search(self, channel: str) -> Pairs:
        return self.searches[channel]()

    def compare(self, batch: tuple[Ints, Ints, Mask]) -> tuple[Ints, Evidence, Floats]:
        """Of the pairs a, b, those that have a chance or were asked about, with their evidence and starting scores."""
        a, b, asked = batch
        weights, evidence = weights_for(self.model, self.setting), self.comparer.compare(a, b)
        wary: Context = {"areas": {term: {"reliable": True} for term in self.job.pack.fields_of("area")}}
        score, holds = weights.score(evidence), find_holds(self.job.pack, self.job.settings, wary, evidence)
        unheld = decision.without_conflicts(weights, evidence, holds, score)
        kept = (score > HOPELESS) | (unheld > HOPELESS_UNHELD) | asked | decision.namesakes(evidence, holds)
        return np.flatnonzero(kept), select(evidence, kept), score[kept]


class Spread(Protocol):
    def __call__[Done](
        self, stages: Stages, work: Callable[[Stages, Any], Done], parts: Sequence[Any]
    ) -> Iterator[Done]:
        """`work` done on each part, in order."""


def over_threads[Part, Done](
    stages: Stages, work: Callable[[Stages, Part], Done], parts: Sequence[Part]
) -> Iterator[Done]:
    return in_threads(lambda part: work(stages, part), parts)
