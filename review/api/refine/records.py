"""The records behind the ids that OpenRefine is given. An id is a subject's, so it outlasts a new upload."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render

from arche_site.accounts.access import Request
from arche_site.accounts.models import User
from matching import display
from matching.masking import Mask
from matching.models import WITHDRAWN, Record, RecordList, Status
from review.lookup import number


def record_named(listed: RecordList, text: str) -> Record | None:
    subject = number(text.strip())
    return Record.objects.filter(record_list=listed, subject=subject).first() if subject else None


def card(record: Record, user: User) -> dict[str, Any]:
    listed = record.record_list
    Mask.of(user).hide([record])
    facts = [(column.label, column.text(record)) for column in display.columns(listed.read_with, listed.fields)]
    return {"record": record, "list": listed, "facts": [("Id", record.key), *(fact for fact in facts if fact[1])]}


def page(request: Request, subject: int) -> HttpResponse:
    """Where a matched cell links to."""
    stored = Record.objects.filter(
        record_list__status__in=[Status.DONE, WITHDRAWN], record_list__source__is_deleted=False
    )
    if (record := stored.filter(subject=subject).order_by("pk").last()) is None:
        raise Http404
    shown_on = display.page_showing(record.pk)
    return render(request, "api/record.html", card(record, request.user) | {"page_number": shown_on})
