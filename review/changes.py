"""Finding the records that have changed since an earlier list, so that their cases reopen and show how."""

from django.db.models import Q

from matching import bulk, storage
from matching.models import WITHDRAWN, Record, RecordList
from matching.subjects import successors
from matching.work import Attempt
from review import scope
from review.models import Change, Round


def trace(round: Round, attempt: Attempt) -> None:
    for record_list in round.run.lists:
        earlier_lists = _worth_comparing(round, record_list)
        if not earlier_lists:
            continue
        new = storage.load_with_rows(record_list, round.run.pack)
        traced: set[int] = set()
        for earlier_list in earlier_lists:
            old = storage.load_with_rows(earlier_list, round.run.pack)
            record_of = {subject: earlier_list.first_id + index for index, subject in enumerate(old["subject"])}
            rows = [
                (round.pk, subject, earlier, record_of[earlier])
                for earlier, subject in successors(round.run.pack, new, old)
                if earlier not in traced
            ]
            bulk.insert(Change, ["round_id", "subject_id", "earlier_subject_id", "earlier_id"], rows, attempt)
            traced.update(record_of)
    bulk.analyse(Change)


def _worth_comparing(round: Round, record_list: RecordList) -> list[RecordList]:
    """Newest first: the list that people are reviewing now, and each in which a subject of a verdict last stood."""
    under_review = Round.objects.filter(current_of=round.reconciliation_id).first()
    wanted = {used.pk for used in under_review.run.lists} if under_review else set()
    verdicts = scope.verdicts_of(round).in_force()
    appearances = Record.objects.filter(subject__in=verdicts.values("subject").union(verdicts.values("other")))
    stored = record_list.source.lists_ever_stored().filter(Q(pk__lte=record_list.pk) | Q(status=WITHDRAWN))
    last_seen = dict(
        appearances.filter(record_list__in=stored).order_by("record_list_id").values_list("subject", "record_list")
    )
    return list(stored.filter(pk__in=wanted.union(last_seen.values()) - {record_list.pk}))
