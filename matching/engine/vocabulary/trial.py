"""Two records on their own, decided as two lists of one record each."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from matching.engine import pipeline
from matching.engine.arrays import sigmoid
from matching.engine.explain import Explanation, explain
from matching.engine.job import Job, Verdicts
from matching.engine.vocabulary.glossary import glossary_of
from matching.engine.vocabulary.shaping import Shaping, Values, shapings
from packs.lexicon import Lexicon
from packs.pack import Pack


@dataclass(frozen=True)
class Trial:
    decision: str
    probability: float
    explanation: Explanation
    shaping: Shaping


def try_pair(pack: Pack, lexicon: Lexicon, left: Values, right: Values) -> Trial:
    job = Job(pack, lexicon, pl.DataFrame([{"id": "1", **left}]), pl.DataFrame([{"id": "1", **right}]))
    result = pipeline.run(job)
    if is_passed_over := result.pairs.is_empty():  # a verdict makes the engine weigh it all the same
        result = pipeline.run(replace(job, verdicts=Verdicts(different=((0, 0),))))
    pair = result.pairs.row(0, named=True)
    reason = "weak" if is_passed_over else pair["reason"]
    explanation = explain(pack, lexicon, result.context, left, right, reason, pair["evidence"])
    if is_passed_over:
        pair["probability"] = float(sigmoid(np.array([sum(line.weight for line in explanation.lines)]))[0])
    [shaping] = shapings(glossary_of(pack.name, lexicon), result.context, [(left, right)])
    return Trial(pair["decision"], pair["probability"], explanation, shaping)
