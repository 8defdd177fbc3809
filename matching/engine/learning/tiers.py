"""Where to put the thresholds for a match and for a review, going by verdicts."""

from dataclasses import dataclass

import numpy as np

from matching.engine.arrays import Floats, Mask, sigmoid
from matching.engine.learning.calibration import Calibration
from matching.engine.learning.validation import Trial

PRECISION = 0.98
THRESHOLDS = (*(round(0.05 * n, 2) for n in range(10, 20)), 0.97, 0.98, 0.99)
REVIEW_STEPS = np.linspace(0.3, 1, 8)
SURE_BY = 1.65  # standard errors
ENOUGH_TO_LOWER = 100  # answers; with fewer, it takes a precision that is sure to reach 98%, or many matches at stake
BEARABLE = 0.9  # of the right matches, the share that a higher threshold must keep

WHY = {
    "validated": "From there the validated precision is at least 98%.",
    "kept": "The verdicts give no good reason to move the threshold.",
    "as_before": "The verdicts cannot yet vouch for 98%, so this keeps the precision of the unlabelled weights.",
    "out_of_reach": "A precision of 98% is out of reach, or would send many more true pairs to review, so this keeps "
    "that of the unlabelled weights.",
}


@dataclass(frozen=True)
class Outlook:
    """What a scorer would make of all the pairs."""

    log_odds: Floats
    held: Mask
    true: Floats  # each pair's chance, by the best scorer there is. Its own would flatter one that is too sure.
    calibration: Calibration

    def _matched(self, threshold: float) -> Mask:
        return (sigmoid(self.log_odds) >= threshold) & ~self.held

    def precision(self, threshold: float) -> tuple[float, float]:
        """With its standard error."""
        if not (matched := self._matched(threshold)).any():
            return 1.0, 1.0
        return float(self.true[matched].mean()), self.calibration.error(self.log_odds[matched])

    def at_least(self, threshold: float) -> float:
        precision, error = self.precision(threshold)
        return precision - SURE_BY * error

    def recall(self, threshold: float) -> float:
        """Of the true pairs among the candidates."""
        return self._share(self._matched(threshold))

    def reach(self, threshold: float) -> float:
        """The share of those that are matched or in review, if reviews start here."""
        return self._share(sigmoid(self.log_odds) >= threshold)

    def _share(self, pairs: Mask) -> float:
        return float(self.true[pairs].sum() / max(self.true.sum(), 1e-9))

    def mostly_false(self, threshold: float) -> bool:
        """Whether the pairs just at the threshold plainly are. The precision of the rest would only hide them."""
        edge = np.log([threshold / (1 - threshold)])
        return bool(self.calibration.probability(edge)[0] + SURE_BY * self.calibration.error(edge) < 0.5)


def propose(outlook: Outlook, unlabelled: Outlook, present: float, answers: int) -> tuple[float, str]:
    """A threshold and a key of WHY. It leaves the present one only on clear evidence."""
    sound = [threshold for threshold in THRESHOLDS if not outlook.mostly_false(threshold)]
    choices = [at for at in sound if at >= present or answers >= ENOUGH_TO_LOWER or outlook.at_least(at) >= PRECISION]
    lower, (precision, error) = [at for at in choices if at <= present], outlook.precision(present)
    least = min(PRECISION, unlabelled.at_least(present))
    safe = [at for at in lower if outlook.precision(at)[0] >= PRECISION and outlook.at_least(at) >= least]
    if plainly_short := precision + SURE_BY * error < PRECISION:
        enough = BEARABLE * unlabelled.recall(present)
        safe = [at for at in choices if outlook.precision(at)[0] >= PRECISION and outlook.recall(at) >= enough]
    if safe:
        return safe[0], "validated"
    before = unlabelled.precision(present)[0]
    # A scorer may be more modest than the unlabelled weights, so that the same threshold would cost many matches.
    is_costly = outlook.recall(present) < BEARABLE * unlabelled.recall(present)
    as_good = [at for at in (sound if is_costly else choices) if outlook.precision(at)[0] > before]
    as_good += [present] * (precision >= before)
    match_at = min(as_good, default=present)
    return match_at, "out_of_reach" if plainly_short else "kept" if match_at == present else "as_before"


def review_threshold(trial: Trial, unlabelled: Trial, worth_a_look: float) -> float:
    """Low enough to take in pairs of which this share is true, and to reach as many confirmed pairs as before.

    It is never higher than that share: verdicts are scarce down there, and a true pair below the queue is lost.
    """
    choices = (worth_a_look * REVIEW_STEPS).round(3)
    true = trial.calibration.probability(np.log(choices / (1 - choices)))
    choices = choices[: np.abs(true - worth_a_look).argmin() + 1]
    reaching = [float(at) for at in choices if trial.reached(at) >= unlabelled.reached(worth_a_look)]
    return max(reaching, default=float(choices[0]))
