"""Browsing and downloading what a run and the verdicts give."""

from io import BytesIO

from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify

from arche_site.accounts.access import Request
from matching import display
from review.models import Case
from review.summary import accounts
from review.views.lookup import current_round


def browse(request: Request, pk: int, side: str, state: str) -> HttpResponse:
    from review.sheet import reason_label

    round = current_round(pk)
    sides = accounts(round)
    chosen = [(a, share) for a in sides for share in a.shares if (a.side, share.state) == (side, state)]
    if not chosen:
        raise Http404
    account, share = chosen[0]
    page, window = display.page_of(request, share.count)
    # The ids first: skipping to a late page is then a walk along the index alone.
    ids = round.cases.filter(side=side, state=state).order_by("record_id").values_list("pk", flat=True)[window]
    cases = Case.objects.filter(pk__in=list(ids)).select_related("record", "counterpart").order_by("record_id")
    pack = round.run.pack
    rows = [
        {
            "case": case,
            "about": display.summary(case.record, pack),
            "about_counterpart": display.summary(case.counterpart, pack) if case.counterpart else "",
            "reason": reason_label(case.reason),
        }
        for case in cases
    ]
    context = {"round": round, "accounts": sides, "account": account, "share": share, "rows": rows, "page": page}
    return render(request, "review/browse.html", context)


def download_crosswalk(request: Request, pk: int) -> FileResponse:
    from matching.spreadsheet import write_csv
    from review.crosswalk import crosswalk

    round = current_round(pk)
    file = BytesIO()
    write_csv(crosswalk(round), file)
    file.seek(0)
    filename = f"{slugify(f'crosswalk {round.reconciliation.name}')[:100]}.csv"
    return FileResponse(file, as_attachment=True, filename=filename, content_type="text/csv; charset=utf-8")
