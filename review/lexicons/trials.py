"""The worker's side of a study: the runs, and what pages keep of them."""

from collections import Counter
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from matching import runs
from matching.engine.job import Job
from matching.engine.vocabulary.moves import Move, contradictions, moves_between, outcome_of
from matching.engine.vocabulary.suggestions import suggest
from matching.models import Decision, RecordList
from matching.work import Attempt
from packs.models import parsed
from review import rounds
from review.lexicons.models import Dismissal, Study
from review.models import Round
from review.tasks import next_run

EXAMPLES = 12
MOST_CONTRADICTIONS = 100
Data = dict[str, Any]


def make(study: Study, attempt: Attempt) -> None:
    attempt.report("loading", 0)
    run = next_run(study.reconciliation)
    verdicts = rounds.verdicts_by_position(Round(reconciliation=study.reconciliation, run=run))
    job = replace(runs.job_of(run, verdicts), lexicon=parsed(study.published))
    attempt.finish(result=(_preview if study.draft else _suggestions)(study, job, run.lists, attempt))


def _preview(study: Study, job: Job, lists: list[RecordList], attempt: Attempt) -> Data:
    draft = parsed(study.draft)
    before = outcome_of(job, partial(attempt.report, "published"))
    after = outcome_of(replace(job, lexicon=draft), partial(attempt.report, "tried"))
    against = contradictions(job, draft, partial(attempt.report, "verdicts"))
    moves = moves_between(before, after)
    kinds = Counter((move.before.decision, move.after.decision) for move in moves)
    groups = []
    for kind, _ in kinds.most_common():
        these = [move for move in moves if (move.before.decision, move.after.decision) == kind]
        touched, refitted = [move for move in these if move.keys], [move for move in these if not move.keys]
        groups.append(
            {"before": kind[0], "after": kind[1], "touched": _some(touched, lists), "refitted": _some(refitted, lists)}
        )
    return {
        "totals": {kind: [before.count(kind), after.count(kind)] for kind in (Decision.MATCH, Decision.REVIEW)},
        "groups": sorted(groups, key=lambda group: -group["touched"]["count"]),
        "verdicts": sum(map(len, vars(job.verdicts).values())),
        "contradictions": _some(against, lists, MOST_CONTRADICTIONS),
    }


def _suggestions(study: Study, job: Job, lists: list[RecordList], attempt: Attempt) -> Data:
    outcome = outcome_of(job, partial(attempt.report, "published"))
    dismissed = set(Dismissal.objects.filter(lexicon=study.lexicon).values_list("key", flat=True))
    found = [
        {
            "entry": suggestion.entry.as_row(),
            "support": {
                "count": len(suggestion.support),
                "examples": [_ids(lists, *pair) for pair in suggestion.support[:EXAMPLES]],
            },
            "settled": _some(suggestion.settled, lists),
        }
        for suggestion in suggest(outcome, dismissed, partial(attempt.report, "tried"))
    ]
    return {"suggestions": found, "matches": outcome.count(Decision.MATCH)}


def _ids(lists: list[RecordList], left: int, right: int) -> Data:
    return {"left": lists[0].first_id + left, "right": lists[-1].first_id + right}


def _some(moves: list[Move], lists: list[RecordList], most: int = EXAMPLES) -> Data:
    """How many, and those that moved furthest."""
    furthest = sorted(moves, key=lambda move: -abs((move.after.probability or 0) - (move.before.probability or 0)))
    return {"count": len(moves), "examples": [asdict(m) | _ids(lists, m.left, m.right) for m in furthest[:most]]}
