"""Verdicts are no fair sample of a run's questions.

The queue asks about the doubtful ones. That depends on the evidence alone, so it leaves the odds at any given
evidence as they are. A crosswalk lists what matches and little of what does not, which does change those odds.
"""

import numpy as np

from matching.engine.arrays import Floats, Mask

SURE = 0.95
ALMOST_CERTAIN = 0.995
SMOOTHING = 0.5


def _rate(chance: Floats, answered: Mask, agreeing: Mask) -> tuple[float, float]:
    """How often a question that surely has this answer got it as a verdict, with the variance of that rate's log.

    People pass over what is obvious, so the rate is also read where the engine is sure but not almost certain.
    """
    sure = chance > SURE
    counts = [((answered & agreeing & some).sum(), some.sum()) for some in (sure, sure & (chance < ALMOST_CERTAIN))]
    rates = [((got + SMOOTHING) / (size + SMOOTHING / answered.mean()), 1 / (got + SMOOTHING)) for got, size in counts]
    return max(rates, key=lambda rate: np.log(rate[0]) - 2 * np.sqrt(rate[1]))


def lean(probability: Floats, answered: Mask, yes: Mask) -> Floats:
    """By question, the log of how much likelier it was to get a verdict with a yes for an answer than with a no.

    The two rates show where the engine is sure. What the doubtful questions got beyond them came from the queue.
    """
    if not answered.any():
        return np.zeros(len(answered))
    (for_yes, yes_doubt), (for_no, no_doubt) = _rate(probability, answered, yes), _rate(1 - probability, answered, ~yes)
    beyond_luck = max(1 - (yes_doubt + no_doubt) / max(np.log(for_yes / for_no) ** 2, 1e-9), 0)
    doubtful = np.maximum(probability, 1 - probability) <= SURE
    expected = for_no + (for_yes - for_no) * probability[doubtful]
    beyond = (answered[doubtful] - expected).sum() - np.sqrt(expected.sum())
    queued = doubtful * max(beyond, 0) / max(doubtful.sum(), 1)
    return beyond_luck * np.log((queued + for_yes) / (queued + for_no))
