"""The queue's order by what would teach a scorer most."""

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from matching.engine.learning.order import teaching_order
from matching.models import Decision, Run


def teaching_places(run: Run) -> dict[int, int]:
    """By left record, the place of its most probable pair in review."""
    held = run.pairs.filter(decision=Decision.REVIEW).order_by("left", "probability", "right")
    best = {left: rest for left, *rest in held.values_list("left", "probability", "evidence").iterator()}
    if not best:
        return {}
    probabilities, evidence = zip(*best.values(), strict=True)
    context = Run.objects.values_list("context", flat=True).get(pk=run.pk)
    numbers = pl.DataFrame(evidence, schema=dict.fromkeys(evidence[0], pl.Float64))
    with threadpool_limits(1, "blas"):  # on such narrow matrices, threads only wait for each other
        places = teaching_order(numbers, np.array(probabilities), context)
    return dict(zip(best, places.tolist(), strict=True))
