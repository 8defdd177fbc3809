from typing import Any, Literal

from django.shortcuts import get_object_or_404
from pydantic import BaseModel

from arche_site.accounts.access import Request
from matching.models import Status
from review import models
from review.api import schemas
from review.api.errors import Refusal, require_valid
from review.api.operations import Operations, finished_round
from review.api.paging import USUAL, Cursor, Limit, Page, paged, sliced
from review.api.schemas import Given, about, work_of
from review.exports.catalogue import FORMATS, ExportForm, offers
from review.exports.sending import file_of

operation = Operations("Exports")

FILE = {each.content_type.partition(";")[0]: {"schema": {"format": "binary"}} for each in FORMATS.values()}


class Offer(BaseModel):
    kind: str
    side: str = about("The list that it is of or for. Empty if it is of the whole reconciliation.")
    title: str
    about: str
    formats: list[str]


class NewExport(Given):
    kind: str = about("One of the offers.", "crosswalk")
    format: str = about("One of that offer's.", "csv")
    side: Literal["", "left", "right"] = about("That offer's.", "")
    overwrite: bool = about("In an export of points, also give those of records that have one.", False)
    parent: str = about("For new DHIS2 units, the UID of their parent where none is found.", "")
    restricted: bool = about("Include the restricted columns. Only admins may.", False)


class Export(schemas.Work):
    reconciliation: int
    kind: str
    format: str
    filename: str
    rows: int
    size: int = about("In bytes.")
    notes: list[str] = about("What the file leaves out.")
    for_admins: bool = about("It may hold restricted values.")


def _export_of(export: models.Export) -> Export:
    plain = ("kind", "format", "filename", "rows", "size", "notes", "for_admins")
    named = {name: getattr(export, name) for name in plain}
    return Export(**work_of(export), **named, reconciliation=export.reconciliation_id)


def _export(export_id: int) -> models.Export:
    standing = models.Reconciliation.objects.standing()
    return get_object_or_404(models.Export.objects.defer("data"), pk=export_id, reconciliation__in=standing)


@operation("GET /reconciliations/{id:reconciliation_id}/offers")
def list_offers(request: Request, reconciliation_id: int, cursor: Cursor = None, limit: Limit = USUAL) -> Page[Offer]:
    """The exports that a reconciliation offers."""
    found, following = sliced(offers(finished_round(reconciliation_id)), cursor, limit)
    return Page[Offer](items=[Offer(**vars(offer)) for offer in found], next_cursor=following)


@operation("GET /reconciliations/{id:reconciliation_id}/exports")
def list_exports(request: Request, reconciliation_id: int, cursor: Cursor = None, limit: Limit = USUAL) -> Page[Export]:
    """The latest exports that were asked for, the oldest first."""
    found, following = paged(finished_round(reconciliation_id).reconciliation.exports.defer("data"), cursor, limit)
    return Page[Export](items=list(map(_export_of, found)), next_cursor=following)


@operation("POST /reconciliations/{id:reconciliation_id}/exports", response={202: Export})
def create_export(request: Request, reconciliation_id: int, body: NewExport) -> Export:
    """Have a file made in the background, under the current verdicts."""
    form = ExportForm(body.model_dump(), finished_round(reconciliation_id))
    require_valid(form)
    return _export_of(form.save(request.user))


@operation("GET /exports/{id:export_id}")
def get_export(request: Request, export_id: int) -> Export:
    """How far an export has come, and what it leaves out."""
    return _export_of(_export(export_id))


@operation("GET /exports/{id:export_id}/file", described={200: {"description": "The file", "content": FILE}})
def download_export(request: Request, export_id: int) -> Any:
    """An export's file. It is `not_ready` until it is made."""
    export = _export(export_id)
    if export.is_unfinished:
        raise Refusal("not_ready", "A worker is making the file.")
    if export.status != Status.DONE:
        raise Refusal("conflict", f"The file could not be made. {export.failure}")
    return file_of(export, request.user)
