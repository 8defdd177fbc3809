"""A question and its candidates through the engine's stages, with the counts of the whole list."""

from dataclasses import asdict, dataclass, replace

import numpy as np
import polars as pl

from matching.engine import decision
from matching.engine.arrays import Ints, Mask
from matching.engine.decision import MATCH, NO_MATCH, REVIEW, Decided, Pairing
from matching.engine.evidence import Comparer
from matching.engine.fitting import Overlap, Setting, weights_for
from matching.engine.holds import Hold, find_holds, in_conflict
from matching.engine.job import ENGINE_VERSION, Context, Job, Settings
from matching.engine.lists import Lists
from matching.engine.rivals import rival_term
from matching.engine.scene import Scene
from matching.engine.weights import Curve, Model, Weights
from matching.find.index import Index
from matching.find.retrieval import Values
from packs.pack import starting_weights

KNOWN = 0.5  # the share of questions that are taken to be about something in the list
FEWEST_PLACES = 1_000  # that a question may be about. A short list does not make its own few likelier.
ROUGH_BELOW = 5  # decimal places of a point
ROUNDING_KM = 45.0  # how far a point usually moves when it is rounded to whole degrees
MANY_TWINS = 1_000
MOST_REVIEW_AT = 0.3
BY_NAME_ALONE = 0.9  # the threshold for a match, where nothing could tell a namesake that the list lacks
NO_CHANCE = -40.0  # the log-odds of a record that was not retrieved


@dataclass(frozen=True)
class Outcome:
    """Arrays are by candidate."""

    pairs: Pairing
    decided: Decided
    context: Context
    scene: Scene  # the question is its first row

    def evidence_of(self, n: int) -> dict[str, float | None]:
        """As a run's result has it."""
        found = {term: float(values[n]) for term, values in self.pairs.evidence.items()}
        found |= {"rival": float(self.pairs.rival[n]), "circumstances": float(self.decided.circumstances[n])}
        return {term: None if value != value else round(value, 3) for term, value in found.items()}


class Decider:
    def __init__(self, index: Index, job: Job) -> None:
        # In a run, a faint candidate is mostly taken by its own twin. Here nothing takes it, so the bar is higher.
        review_at = max(job.pack.review_at, min(round(3 * job.pack.review_at, 3), MOST_REVIEW_AT))
        self.index, self.job = index, replace(job, settings=Settings(review_at=min(review_at, Settings.match_at)))
        self.model = Model.from_data(starting_weights(job.pack))
        self.bare_context: Context = {
            "engine": ENGINE_VERSION,
            "settings": asdict(self.job.settings) | {"one_to_one": job.one_to_one},
            "weights": Weights(NO_CHANCE, {}).as_data(),
            "areas": {},
        } | ({"encoder": job.encoder.digest} if job.encoder else {})

    def _excerpt(self, question: Values, rows: Ints) -> Lists:
        records = self.index.records[rows]
        asked = pl.DataFrame([pl.Series(name, [question.get(name)], kind) for name, kind in records.schema.items()])
        sides = {"left": slice(0, 1), "right": slice(1, len(rows) + 1)}
        return Lists(
            asked.vstack(records).rechunk(), np.concatenate(([0], rows)), sides, self.index.census, is_excerpt=True
        )

    def _for_its_point(self, question: Values) -> dict[str, Curve]:
        """A run would learn that twins lie as far apart as their points were rounded, and so is it here."""
        pack, curve = self.job.pack, self.model.curves.get("distance")
        point = [question[name] for name in pack.number_fields if name in question]
        places = next((n for n in range(ROUGH_BELOW) if all(round(degrees, n) == degrees for degrees in point)), None)
        if not (point and curve and curve.refit) or places is None:
            return {}
        off = curve.locate(np.hypot(curve.at, ROUNDING_KM / 10 ** max(places, 1)))
        return {"distance": curve.refitted(off.tally(np.array(curve.share) * MANY_TWINS))}

    def decide(self, question: Values, rows: Ints, fitting: Mask) -> Outcome:
        """`fitting` says which of the records have every word of the question's name."""
        job, lists = self.job, self._excerpt(question, rows)
        comparer, is_name_alone = Comparer(Scene(job, lists)), list(question) == [job.pack.label]
        settings = replace(job.settings, match_at=BY_NAME_ALONE) if is_name_alone else job.settings
        a, b = np.zeros(len(rows), np.int32), np.arange(1, len(rows) + 1, dtype=np.int32)
        evidence = comparer.compare(a, b)

        defaults = {name: curve for c in comparer.comparisons for name, curve in c.default_curves().items()}
        model = replace(self.model, curves=defaults | self.model.curves | self._for_its_point(question))
        curves = {term: name for term in evidence if (name := comparer.curves.get(term, term)) in model.curves}
        size = max(self.index.census.size, FEWEST_PLACES * job.pack.is_of_places)
        setting = Setting((size, size), False, job.one_to_one, curves, model.most_room)
        overlap = Overlap(KNOWN * size, room=setting.first_guess.room)
        weights = weights_for(model, setting, overlap)
        score = weights.score(evidence).round(decision.DECIMALS)
        pairs = Pairing(a, b, evidence, score, rival_term(a, b, score, overlap.room).round(3), np.zeros_like(a))

        factors = {factor: terms for c in comparer.comparisons for factor, terms in c.terms().items()}
        context: Context = self.bare_context | {
            "settings": self.bare_context["settings"] | {"match_at": settings.match_at},
            "factors": {factor: terms for factor, terms in factors.items() if terms[0] in evidence},
            "weights": weights.as_data(),
        }
        for comparison in comparer.comparisons:  # one question teaches nothing, so no pair counts as a twin
            for key, learned in comparison.learned(evidence, np.zeros(len(a))).items():
                context[key] = context.get(key, {}) | learned
        holds = find_holds(job.pack, settings, context, evidence)
        decided = decision.decide(pairs, weights, holds, settings, job.one_to_one)
        decision.name_duplicates(pairs, decided, comparer.likeness())
        is_open = MATCH not in decided.decision and pairs.probability.max() < 0.5
        if is_open and (job.pack.is_of_places or is_name_alone):
            decided.put(
                (decided.decision == NO_MATCH) & fitting & _unproven(holds, len(a)),
                REVIEW,
                "common_words",
                "too_little_asked",
            )
        return Outcome(pairs, decided, context, comparer.scene)


def _unproven(holds: list[Hold], count: int) -> Mask:
    """Nothing contradicts them, and nothing distinctive agrees. “General Hospital” may be any general hospital."""
    held: Mask = np.logical_or.reduce([np.zeros(count, bool), *(hold.applies for hold in holds)])
    return held & ~in_conflict(holds, count)
