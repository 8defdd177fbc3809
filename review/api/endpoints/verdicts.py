from datetime import datetime
from typing import Annotated, Any, Literal

from django.shortcuts import get_object_or_404
from ninja import Query, Status
from pydantic import BaseModel

from arche_site.accounts.access import Request
from arche_site.accounts.models import Role
from packs.errors import InputError
from review import models, scope, verdicts
from review.answering import require_same_lists, subject_matter
from review.api.errors import Refusal
from review.api.operations import Operations, finished_round
from review.api.paging import USUAL, Cursor, Limit, Page, paged
from review.api.schemas import Given, Id, about
from review.inputs import LONGEST_COMMENT

operation = Operations("Verdicts")


class NewVerdict(Given):
    subject: Id = about("The record that it is about.")
    answer: Literal["same", "different", "none", "unsure"] = about(
        "`none` says that the other list has no counterpart. `unsure` sets the case aside for a colleague."
    )
    candidate: Id | None = about("The subject of the other record, for `same` and `different`.", None)
    comment: str = about("Your grounds, or your question.", "", max_length=LONGEST_COMMENT)
    run: Id = about("As it came with the case or the pair that you looked at.")
    known_up_to: Id = about("Likewise. What others have said about these records since then refuses the verdict.")
    replace: bool = about("Let it take a record from one of the engine's matches.", False)


class Verdict(BaseModel):
    id: int
    answer: Literal["same", "different", "none", "unsure", "withdrawn"] = about("`withdrawn` undoes another.")
    subject: int
    record_id: str = about("The file's own id, when the verdict was given.")
    candidate: int | None
    candidate_id: str | None
    statement: str = about("What was said, in words.")
    comment: str
    author: str
    origin: str = about("Case by case (`single`), in bulk, imported, in an audit, or by a split or merge.")
    in_force: bool
    undoes: int | None
    created_at: datetime


def verdict_of(verdict: models.Verdict) -> Verdict:
    """Of what its author saw, only ids and labels, which are never restricted."""
    plain = {name: getattr(verdict, name) for name in ("id", "answer", "comment", "origin", "created_at")}
    return Verdict(
        **plain,
        subject=verdict.subject_id,
        record_id=verdict.seen["record"]["id"],
        candidate=verdict.other_id,
        candidate_id=verdict.seen["candidates"][0]["id"] if verdict.other_id else None,
        statement=str(verdict),
        author=verdict.author.username,
        in_force=verdict.is_in_force,
        undoes=verdict.replaces_id,
    )


def _given_before(request: Request, round: models.Round, body: NewVerdict) -> models.Verdict | None:
    said = {"subject": body.subject, "other": body.candidate, "answer": body.answer, "comment": body.comment.strip()}
    last = scope.verdicts_of(round).as_history().filter(author=request.user, **said).first()
    if last and not last.is_in_force and last.pk > body.known_up_to:
        raise Refusal("conflict", "This verdict was saved before, and has been undone since. Look at the case again.")
    # A `none` against an older list is another verdict.
    is_current = last and last.against_id in (None, round.run.left_list_id, round.run.right_list_id)
    return last if last and is_current and last.is_in_force else None


def _drafted(request: Request, round: models.Round, body: NewVerdict) -> models.Verdict:
    try:
        require_same_lists(round, body.run)
    except InputError as error:
        raise Refusal("newer_run", f"{error} The current run is {round.pk}.") from None
    if body.known_up_to > verdicts.latest_id():
        raise Refusal.of_fields(
            {"known_up_to": "There is no such verdict yet. Give the number that came with the case."}
        )
    case = round.cases.select_related("record").filter(subject=body.subject).first()
    if case is None:
        raise Refusal.of_fields({"subject": "The lists of the current run have no such record."})
    if body.answer == "none" and body.candidate is not None:
        raise Refusal.of_fields({"candidate": "The answer none is about the whole other list, and takes no candidate."})
    try:
        other, shown = subject_matter(case, body.answer, body.candidate, body.run)
    except InputError:
        raise Refusal.of_fields(
            {"candidate": f"Give the subject of another record of {case.lists[1].source}."}
        ) from None
    return verdicts.draft(request.user, case, body.answer, other, shown, comment=body.comment.strip())


@operation("GET /reconciliations/{id:reconciliation_id}/verdicts")
def list_verdicts(
    request: Request,
    reconciliation_id: int,
    only_in_force: Annotated[bool, Query(description="Leave out those that are undone, and their undoing.")] = False,
    cursor: Cursor = None,
    limit: Limit = USUAL,
) -> Page[Verdict]:
    """All verdicts about its sources, wherever they were given, the oldest first."""
    history = scope.verdicts_of(finished_round(reconciliation_id)).as_history()
    found, following = paged(history.in_force() if only_in_force else history, cursor, limit)
    return Page[Verdict](items=list(map(verdict_of, found)), next_cursor=following)


@operation("POST /reconciliations/{id:reconciliation_id}/verdicts", Role.ANALYST, response={200: Verdict, 201: Verdict})
def give_verdict(request: Request, reconciliation_id: int, body: NewVerdict) -> Any:
    """Decide a case, or set it aside.

    It binds wherever these two sources meet. It is safe to send again: if the same verdict of yours is in force,
    that one is returned with the status 200. It is refused with `conflict` if it contradicts another verdict or
    someone has decided meanwhile, with `would_replace` if it needs `replace`, and with `newer_run`.
    """
    round = finished_round(reconciliation_id)
    if earlier := _given_before(request, round, body):
        return Status(200, verdict_of(earlier))
    verdict = _drafted(request, round, body)
    try:
        return Status(201, verdict_of(verdicts.give(round, verdict, body.known_up_to, may_replace=body.replace)))
    except verdicts.WouldReplace as error:
        raise Refusal("would_replace", f"{error} Send it again with replace to do so.") from None
    except InputError as error:
        if earlier := _given_before(request, round, body):  # its first sending was still under way
            return Status(200, verdict_of(earlier))
        raise Refusal("newer_run" if str(error) == verdicts.NEWER_RUN else "conflict", str(error)) from None


@operation("POST /reconciliations/{id:reconciliation_id}/verdicts/{id:verdict_id}/undo", Role.ANALYST)
def undo_verdict(request: Request, reconciliation_id: int, verdict_id: int) -> Verdict:
    """Take a verdict back.

    It returns the verdict that undoes it, also if that was given earlier.
    """
    round = finished_round(reconciliation_id)
    history = scope.verdicts_of(round).as_history()
    verdict = get_object_or_404(history, pk=verdict_id)
    if verdict.answer == models.Answer.WITHDRAWN:
        raise Refusal("conflict", "An undoing cannot be undone. Give the verdict again.")
    try:
        verdicts.undo(request.user, verdict, round.reconciliation)
    except InputError as error:
        if not history.filter(replaces=verdict).exists():
            raise Refusal("conflict", str(error)) from None
    return verdict_of(history.get(replaces=verdict))
