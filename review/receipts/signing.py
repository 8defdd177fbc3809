"""Signing receipts, and keeping what was signed."""

import gzip
import json
from collections.abc import Iterable
from io import BytesIO

from django.db import transaction
from django.utils import timezone

from arche_site.accounts.models import User
from arche_site.audit.log import record
from matching.models import Decision
from matching.receipts import rule
from matching.receipts.canonical import CROSSWALK, DECISION, Receipt, stated_id, with_id
from matching.receipts.decisions import Written, as_line, as_receipt
from matching.work import Attempt
from packs.errors import InputError
from review import overlay, scope
from review.models import Answer, Round
from review.receipts import keys, stored, verdicts
from review.receipts.models import Key, Signed, Signing

OTHER_RULES = (
    "This release no longer gives the run's decision from its evidence, so its receipt cannot be signed. Run again."
)


def _signed(user: User, title: str, receipts: list[Receipt], decisions: Iterable[Written] = ()) -> Signed:
    """Not saved."""
    signer, now, file = keys.signer(), timezone.now(), BytesIO()
    notes = {"by": user.username, "at": verdicts.when(now)}
    with gzip.open(file, "wt", encoding="utf-8", newline="\n", compresslevel=3) as text:
        text.writelines(f"{json.dumps(signer.signed(each, **notes), ensure_ascii=False)}\n" for each in receipts)
        text.writelines(as_line(name, body, signer.signature(name, **notes)) for name, body in decisions)
    return Signed(
        format=receipts[0]["format"],
        receipt_id=stated_id(receipts[0]),
        title=title,
        data=file.getvalue(),
        key=Key.objects.get(name=signer.public.id),
        signed_by=user,
        signed_at=now,
    )


def _keep(signed: Signed) -> Signed:
    signed.save()
    record(f"{signed.kind.capitalize()} signed", signed.receipt_id, by=signed.signed_by)
    return signed


def signed_copy(receipt: Receipt) -> Signed | None:
    copies = Signed.objects.filter(receipt_id=stated_id(receipt)).select_related("key", "signed_by")
    return copies.order_by("-pk").first()


@transaction.atomic
def sign(receipt: Receipt, title: str, user: User) -> Signed:
    """Once for each key."""
    if receipt["format"] == DECISION and any(rule.faults(receipt)):
        raise InputError(OTHER_RULES)
    copy = signed_copy(receipt)
    return copy if copy and copy.key.status == Key.Status.CURRENT else _keep(_signed(user, title, [receipt]))


def sign_crosswalk(signing: Signing, attempt: Attempt) -> None:
    """The file has the crosswalk, and then the receipt of each of its links."""
    round = Round.objects.get(current_of=signing.reconciliation_id)
    run, writer, whole = round.run, stored.writer_of(round.run), scope.whole(round)
    # Not only those in force, since one may be undone meanwhile.
    same = scope.verdicts_of(round).filter(answer=Answer.SAME).select_related("author").order_by("pk")
    said = {overlay.key(*verdict.subjects): verdict for verdict in same}
    attempt.report("receipts", 0.2)

    frames = stored.frames_of(run)
    subjects = [frame["subject"].to_list() for frame in frames]
    pairs = stored.pairs_frame(run, run.pairs.filter(decision=Decision.MATCH))
    ends = (overlay.key(subjects[0][left], subjects[-1][right]) for left, right in pairs.select("left", "right").rows())
    decided = dict(zip(ends, writer.write_all(pairs, frames), strict=True))
    if any(any(rule.faults(as_receipt(*each))) for each in decided.values()):
        raise InputError(OTHER_RULES)
    links = {overlay.key(link.left, link.right): link for link in whole.matches()}
    by_people = [key for key, link in links.items() if link.reason == overlay.BY_VERDICT]
    given = dict(zip(by_people, verdicts.receipts_of([said[key] for key in by_people]), strict=True))
    attempt.report("signing", 0.6)

    ids = {subject: key for each in run.lists for subject, key in each.records().values_list("subject", "key")}
    rows = [
        {"left_id": ids[link.left], "right_id": ids[link.right]}
        | ({"verdict_id": stated_id(given[key])} if key in given else {"decision_id": decided[key][0]})
        for key, link in links.items()
    ]
    body = {"format": CROSSWALK, "sources": [each.source.name for each in run.lists], "pins": writer.pins}
    crosswalk = with_id(body | {"links": sorted(rows, key=lambda row: list(row.values()))})
    assert signing.created_by
    title = f"{round.reconciliation}, {round}"
    signed = _signed(
        signing.created_by, title, [crosswalk, *given.values()], (decided[key] for key in links if key not in given)
    )
    with transaction.atomic():
        attempt.finish(signed=_keep(signed), links=len(rows))
