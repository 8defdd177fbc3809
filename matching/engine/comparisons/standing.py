"""A pair beside its records' nearest neighbours: how it ranks among them, and what the evident twins are like."""

from collections.abc import Callable

import numpy as np

from matching.engine.arrays import Floats, Ints, Pairs, largest, total
from matching.engine.comparisons.neighbours import neighbours, once, values_of
from matching.engine.scene import Scene
from matching.engine.similarities.characters import Ngrams

BATCH = 50_000
EVIDENT = 0.5  # the least cosine of two labels that are each other's best, for them to be taken as twins
ENOUGH_TWINS = 20


def best_of(scene: Scene, a: Ints, b: Ints, alike: Floats) -> Floats:
    """By record, the highest similarity of its pairs."""
    return largest(np.append(a, b), np.nan_to_num(np.append(alike, alike)), scene.lists.count)


def in_batches(similarity: Callable[[Ints, Ints], Floats], a: Ints, b: Ints) -> Floats:
    parts = (similarity(a[at : at + BATCH], b[at : at + BATCH]) for at in range(0, len(a), BATCH))
    return np.concatenate([np.zeros(0), *parts])


def ranks(best: Floats, a: Ints, b: Ints, alike: Floats) -> tuple[Floats, Floats]:
    """A similarity as a share of the best that each record has with anyone: the lower share, and the higher."""
    one, other = (alike / np.maximum(np.maximum(best[records], alike), 1e-6) for records in (a, b))
    return np.minimum(one, other), np.maximum(one, other)


def evident_twins(scene: Scene) -> Pairs:
    """Records whose labels are much alike, and more so than with any other."""

    def find() -> Pairs:
        (a, b), (code, values) = neighbours(scene), values_of(scene, (scene.pack.label,))
        labelled = (code[a] >= 0) & (code[b] >= 0)
        a, b = a[labelled], b[labelled]
        alike = in_batches(Ngrams(values).between, code[a], code[b])
        best = best_of(scene, a, b, alike)
        mutual = (alike >= EVIDENT) & (alike == best[a]) & (alike == best[b])
        uses = total(np.append(a, b), np.append(mutual, mutual), scene.lists.count)
        alone = mutual & (uses[a] == 1) & (uses[b] == 1)
        return a[alone], b[alone]

    return once(scene, "evident twins", find)


def usual_ratio(scene: Scene, amounts: Floats) -> float:
    """What the first list's amount usually is where the second's is 1, as when they are in different currencies."""
    if scene.lists.single:
        return 1.0
    a, b = evident_twins(scene)
    ratios = amounts[a] / amounts[b]
    ratios = ratios[np.isfinite(ratios)]
    return float(np.exp(np.median(np.log(ratios)))) if len(ratios) >= ENOUGH_TWINS else 1.0
