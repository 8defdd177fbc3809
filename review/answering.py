"""An answer about a case, as a page or a program gives it, made into a verdict."""

from matching.models import Pair, Status
from packs.errors import InputError
from review import verdicts
from review.models import Answer, Case, Round


def require_same_lists(round: Round, seen_run: int) -> None:
    """An answer is about records, so one that was thought over while a new run of the same lists finished stands."""
    lists = {"run__left_list": round.run.left_list_id, "run__right_list": round.run.right_list_id}
    earlier = round.reconciliation.rounds.filter(pk=seen_run, run__status=Status.DONE, **lists)
    if round.pk != seen_run and not earlier.exists():
        raise InputError(verdicts.NEWER_RUN)


def subject_matter(case: Case, answer: str, candidate: int | None, seen_run: int) -> tuple[Case | None, list[Pair]]:
    """The other record of a verdict, if it has one, and the pairs that it rests on, as that run had them."""
    from review.candidates import pairs_of, pairs_shown

    if answer == Answer.NONE or (answer == Answer.UNSURE and not candidate):
        return None, pairs_shown(case) if seen_run == case.round_id else pairs_of(case, seen_run)
    other = case.round.cases.select_related("record").filter(subject_id=candidate).first() if candidate else None
    if other is None or other == case or other.side != case.other_side:
        raise InputError(f"Choose another record of {case.lists[1].source} first.")
    return other, [pair for pair in pairs_of(case, seen_run) if other.record_id in (pair.left_id, pair.right_id)]
