"""A learned scorer as a JSON file. It is numbers and names; nothing in it runs."""

import json
from typing import Any

import numpy as np

from matching.engine.learning.scorer import FORMAT, LEARNERS, Scorer
from packs.errors import InputError

MOST_BYTES = 2_000_000


def write_scorer(data: dict[str, Any]) -> bytes:
    return json.dumps(data, sort_keys=True).encode() + b"\n"


def read_scorer(content: bytes) -> dict[str, Any]:
    if len(content) > MOST_BYTES:
        raise InputError(f"A scorer has at most {MOST_BYTES:,} bytes.")
    try:
        data = json.loads(content)
        if data["format"] > FORMAT:
            raise InputError("The scorer comes from a newer release of arche-site.")
        scorer = Scorer.from_data(data)
        columns, probe = scorer.features.columns, np.array([0.0, np.nan])
        matrix = np.column_stack([column.scale.weigh(probe) for column in columns])
        found = scorer.trust * LEARNERS[scorer.kind](scorer.features).contributions(scorer.parameters, matrix)
        numbers: list[Any] = [found, scorer.verdicts + 0, scorer.calibration.weigh(probe) if scorer.calibration else 0]
        if all(np.isfinite(values).all() for values in (*numbers, *scorer.parameters.values())):
            return scorer.as_data()
    except InputError:
        raise
    except ValueError, KeyError, TypeError, IndexError, AttributeError, RecursionError:
        pass
    raise InputError("This is no scorer that arche-site wrote, or it is damaged.")
