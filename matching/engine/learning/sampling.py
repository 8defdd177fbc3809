"""Verdicts are no fair sample of a run's questions.

The queue asks about the doubtful ones. That depends on the evidence alone, so it leaves the odds at any given
evidence as they are. A crosswalk lists what matches and little of what does not, which does change those odds.
"""

import numpy as np

from matching.engine.arrays import Floats, Mask

SURE_NOT, SURE = 0.05, 0.9
SMOOTHING = 0.5


def lean(probability: Floats, answered: Mask, yes: Mask) -> Floats:
    """By question, the log of how much likelier it was to get a verdict with a yes for an answer than with a no.

    The two rates show where the engine is sure. What the doubtful questions got beyond them came from the queue.
    """
    if not answered.any():
        return np.zeros(len(answered))
    low, high = probability < SURE_NOT, probability > SURE
    for_no, for_yes = (
        ((answered & sure & said).sum() + SMOOTHING) / (sure.sum() + SMOOTHING / answered.mean())
        for sure, said in ((low, ~yes), (high, yes))
    )
    doubtful = ~low & ~high
    expected = for_no + (for_yes - for_no) * probability[doubtful]
    queued = doubtful * max((answered[doubtful] - expected).sum() / max(doubtful.sum(), 1), 0)
    return np.log((queued + for_yes) / (queued + for_no))
