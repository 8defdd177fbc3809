from pathlib import PurePath
from typing import TYPE_CHECKING, Annotated, Any

from django.db import IntegrityError
from django.http import QueryDict
from django.shortcuts import get_object_or_404
from ninja import File, Form, Status, UploadedFile
from pydantic import BaseModel

from arche_site.accounts.access import Request
from arche_site.accounts.models import Role
from matching import models, uploads
from matching.forms import ENCODINGS, MappingForm, NewSourceForm, ReadOptionsForm, UploadForm
from packs.pack import USUAL
from review.api.endpoints.lists import List, list_of, require_columns
from review.api.errors import Refusal, conflicts, require_valid
from review.api.operations import Operations
from review.api.reading import require_known
from review.api.schemas import LARGEST_ID, Given, Values, about

if TYPE_CHECKING:
    from matching.preview import Preview as Shown

operation = Operations("Uploads")


class Upload(BaseModel):
    id: int
    filename: str
    size: int = about("In bytes.")


class Choices(Given):
    sheet: str | None = about("Of a workbook. The first, unless given.", None)
    encoding: str | None = about(f"One of {', '.join(ENCODINGS)}. Found from the file, unless given.", None)
    separator: str | None = about("A comma, a semicolon, a tab, a bar, or `none`. Found, unless given.", None)
    header_row: int | None = about("0 if the file has no header. Found, unless given.", None, ge=0, le=10**7)
    mapping: dict[str, str | None] = about("Over the guess: a target's header, or null to leave it out.", {})
    restricted: dict[str, bool] = about("Over what is proposed: by header, whether the column is restricted.", {})
    swap_points: bool | None = about("Exchange latitude and longitude. It must be given if they look swapped.", None)
    name: str | None = about("Of a new source. The file's name, unless given.", None)


class Sampled(BaseModel):
    id: str
    row: int
    values: Values
    problems: list[str]


class Preview(BaseModel):
    refusal: str = about("Why the file cannot be stored with these choices. Empty if it can.")
    swapped: str = about("Why latitude and longitude look swapped. Empty if they do not.")
    rows: int
    sheets: list[str]
    notes: list[str] = about("What the reader says of the file as a whole.")
    columns: list[str]
    targets: list[str] = about("What a column can be mapped to.")
    mapping: dict[str, str] = about("The column that gives each target.")
    unmapped: list[str] = about("Columns that are kept, but not compared.")
    restricted: list[str]
    records: list[Sampled] = about("The first rows, as they will be compared.")


def _previewed(upload: models.Upload, choices: Choices) -> Shown:
    """Step by step, as on the page: the guess follows from the options, and the proposed marks from the mapping."""
    from matching.intake.targets import check_mapping
    from matching.preview import preview

    data = QueryDict(mutable=True)
    data.update(
        {name: str(value) for name, value in choices if name in ReadOptionsForm.base_fields and value is not None}
    )
    require_valid(ReadOptionsForm(data))
    shown = preview(upload, data)
    if shown.waiting_for:
        raise Refusal("not_ready", "A worker is reading the file.")
    if shown.columns and (choices.mapping or choices.swap_points):
        mapping = {target: header for target, header in (shown.columns.mapping() | choices.mapping).items() if header}
        check_mapping(mapping, list(shown.marks), upload.pack)
        data.update({f"{MappingForm.prefix}-{target}": header for target, header in mapping.items()})
        data.update({"swap": ""} if choices.swap_points else {})
        shown = preview(upload, data)
    if shown.columns and choices.restricted:
        require_columns(choices.restricted, list(shown.marks))
        data["marking"] = ""
        data.setlist("restricted", [header for header, marked in (shown.marks | choices.restricted).items() if marked])
        shown = preview(upload, data)
    return shown


def _unconfirmed(upload_id: int) -> models.Upload:
    kept = models.Upload.objects.exclude(source__is_deleted=True).exclude(record_list__source__is_deleted=True)
    return get_object_or_404(kept, pk=upload_id, size__gt=0)


@operation("POST /uploads", Role.ADMIN, response={201: Upload})
def upload_file(
    request: Request,
    file: File[UploadedFile],
    pack: Annotated[str, Form(description="What a new source lists: the id of a pack.")] = USUAL,
    source: Annotated[
        int | None, Form(description="The source of which this is a newer list.", ge=0, le=LARGEST_ID)
    ] = None,
) -> Upload:
    """Send a file, as a multipart form. Nothing is stored as a list until it is confirmed."""
    form = UploadForm({"pack": pack, "source": source}, request.FILES)
    require_known(request, list(form.fields))
    require_valid(form)
    kind, own = form.chosen_pack()
    upload = uploads.receive(str(file.name), form.cleaned_data["file"], kind, form.cleaned_data["source"], own)
    return Upload(id=upload.pk, filename=upload.filename, size=upload.size)


@operation("POST /uploads/{id:upload_id}/preview", Role.ADMIN)
def preview_upload(request: Request, upload_id: int, body: Choices) -> Preview:
    """How the file would be stored with these choices.

    With no choices it shows the guessed mapping. A large file or a workbook is `not_ready` while a worker reads it.
    """
    shown = _previewed(_unconfirmed(upload_id), body)
    table, first = shown.sample.table, [record for record, _ in shown.records.rows] if shown.records else []
    fields = [name for name in (shown.columns.fields if shown.columns else ()) if name != "id"]
    return Preview(
        refusal=shown.error,
        swapped=shown.swapped,
        rows=shown.sample.size,
        sheets=shown.sample.sheets,
        notes=table.notes if table else [],
        columns=list(shown.marks),
        targets=list(shown.columns.fields) if shown.columns else [],
        mapping=shown.columns.mapping() if shown.columns else {},
        unmapped=shown.unmapped,
        restricted=list(filter(shown.marks.get, shown.marks)),
        records=[
            Sampled(
                id=record.key,
                row=record.row,
                values={name: record.values[name] for name in fields if name in record.values},
                problems=record.problems.splitlines(),
            )
            for record in first
        ],
    )


@operation("POST /uploads/{id:upload_id}/confirm", Role.ADMIN, response={200: List, 202: List})
def confirm_upload(request: Request, upload_id: int, body: Choices) -> Any:
    """Store the file as a list, in the background.

    An upload is stored once: asking again gives that list with the status 200, whatever the choices.
    """
    upload = _unconfirmed(upload_id)
    if stored := models.RecordList.objects.filter(upload=upload).first():
        return Status(200, list_of(stored))
    shown = _previewed(upload, body)
    if not (shown.columns and shown.is_sound):
        raise Refusal("invalid", shown.error)
    if shown.swapped and body.swap_points is None:
        raise Refusal.of_fields({"swap_points": f"{shown.swapped} Say true to exchange them, or false to keep them."})
    source = upload.source or models.Source(pack_name=upload.pack_name, own_pack=upload.own_pack)
    if not upload.source:
        require_valid(NewSourceForm({"name": body.name or PurePath(upload.filename).stem[:100]}, instance=source))
    try:
        with conflicts():
            mapping, options = shown.columns.mapping(), shown.options.chosen()
            return Status(202, list_of(uploads.confirm(upload, source, mapping, options, request.user, shown.marks)))
    except IntegrityError:
        raise Refusal("not_ready", "Another request has just stored this file, or taken this name.") from None
