from typing import Annotated, Any

from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404
from ninja import Query
from pydantic import BaseModel

from arche_site.accounts.access import Request
from arche_site.accounts.models import Role
from matching import display, models, uploads
from matching.masking import Mask
from matching.restricting import restrict
from review.api import schemas
from review.api.errors import Refusal
from review.api.operations import Operations
from review.api.paging import USUAL, Cursor, Limit, Page, numbers_in, paged
from review.api.schemas import LARGEST_ID, Given, about, record_of, work_of

operation = Operations("Sources and lists")


class Source(BaseModel):
    id: int
    name: str
    pack: str = about("What kind of thing it lists: the id of a pack.")
    current_list: int | None = about("The list that a run takes: its newest that is stored and not withdrawn.")
    made_up: bool = about("It is demonstration data.")


class Problem(BaseModel):
    kind: str
    title: str
    outcome: str = about("What was done with such records.")
    count: int


class List(schemas.Work):
    source: int
    source_name: str
    filename: str
    size: int = about("Its number of records.")
    carried_over: int = about("Records that an earlier list of the source had too. Their verdicts still bind.")
    with_problems: int
    problems: list[Problem]
    notes: list[str] = about("What the reader said of the file as a whole.")
    mapping: dict[str, str] = about("The column that gives the id and each field.")
    columns: list[str]
    restricted_columns: list[str]


class Row(schemas.Record):
    row: int = about("As a spreadsheet numbers it.")
    cells: dict[str, str | None] = about("Every column of the file, as it was written.")
    problems: list[str]


class Marks(Given):
    restricted: dict[str, bool] = about("By header, whether the column is restricted. The others stay as they are.")


def _sources() -> QuerySet[models.Source]:
    return models.Source.objects.prefetch_related(Prefetch("lists", models.RecordList.objects.current().only("source")))


def _source_of(source: models.Source) -> Source:
    current = next((each.pk for each in source.lists.all()), None)
    pack = str(source.own_pack_id or source.pack_name)
    return Source(id=source.pk, name=source.name, pack=pack, current_list=current, made_up=source.made_up)


def _lists() -> QuerySet[models.RecordList]:
    return models.RecordList.objects.filter(source__is_deleted=False).select_related("source", "pack_version")


def list_of(stored: models.RecordList) -> List:
    plain = ("filename", "size", "carried_over", "with_problems", "notes", "mapping", "columns", "restricted_columns")
    return List(
        **work_of(stored),
        **{name: getattr(stored, name) for name in plain},
        source=stored.source_id,
        source_name=stored.source.name,
        problems=[Problem(**vars(problem)) for problem in display.problems(stored)],
    )


def require_columns(named: dict[str, Any], headers: list[str]) -> None:
    if unknown := [header for header in named if header not in headers]:
        raise Refusal.of_fields({"restricted": f"The file has no column {unknown[0][:60]!r}."})


@operation("GET /sources")
def list_sources(request: Request, cursor: Cursor = None, limit: Limit = USUAL) -> Page[Source]:
    """The registers of which lists were uploaded."""
    found, following = paged(_sources(), cursor, limit)
    return Page[Source](items=list(map(_source_of, found)), next_cursor=following)


@operation("GET /sources/{id:source_id}")
def get_source(request: Request, source_id: int) -> Source:
    """One source."""
    return _source_of(get_object_or_404(_sources(), pk=source_id))


@operation("GET /sources/{id:source_id}/lists")
def list_lists(request: Request, source_id: int, cursor: Cursor = None, limit: Limit = USUAL) -> Page[List]:
    """A source's uploads, the oldest first."""
    found, following = paged(_lists().filter(source=get_object_or_404(models.Source, pk=source_id)), cursor, limit)
    return Page[List](items=list(map(list_of, found)), next_cursor=following)


@operation("GET /lists/{id:list_id}")
def get_list(request: Request, list_id: int) -> List:
    """A list: how far storing it has come, and the problems that were found."""
    return list_of(get_object_or_404(_lists(), pk=list_id))


@operation("GET /lists/{id:list_id}/records")
def list_records(
    request: Request,
    list_id: int,
    id: Annotated[str | None, Query(description="Only those with this id in the file.", max_length=1000)] = None,
    subject: Annotated[int | None, Query(description="Only this subject's.", ge=0, le=LARGEST_ID)] = None,
    problem: Annotated[
        str | None, Query(description="Only those with this kind of problem, or with `any`.", max_length=40)
    ] = None,
    cursor: Cursor = None,
    limit: Limit = USUAL,
) -> Page[Row]:
    """A list's records, in the order of its file."""
    stored, mask = get_object_or_404(_lists(), pk=list_id), Mask.of(request.user)
    if stored.is_unfinished:
        raise Refusal("not_ready", "The list is still being stored.")
    # One lower bound, or SQLite starts from the first and skips its way to the cursor.
    after = max(stored.first_id - 1, numbers_in(cursor, 1)[0] if cursor else 0)
    records = models.Record.objects.filter(pk__gt=after, pk__lt=stored.first_id + stored.size)
    records = records.filter(
        **{name: value for name, value in {"key": id, "subject": subject}.items() if value is not None}
    )
    if problem:
        records = records.exclude(problem_kinds="").filter(problem_kinds__contains="" if problem == "any" else problem)
    found, following = paged(records, None, limit)
    mask.hide(found)
    items = [
        Row(
            **record_of(record),
            row=record.row,
            cells=dict(zip(stored.columns, record.cells, strict=True)),
            problems=record.problems.splitlines(),
        )
        for record in found
    ]
    return Page[Row](items=items, next_cursor=following)


@operation("POST /lists/{id:list_id}/restrict", Role.ADMIN)
def restrict_columns(request: Request, list_id: int, body: Marks) -> List:
    """Mark columns as restricted, or no longer, for the list's whole source."""
    stored = get_object_or_404(_lists(), pk=list_id)
    require_columns(body.restricted, stored.columns)
    restrict(stored.source, body.restricted, stored.mapping, request.user)
    return get_list(request, list_id)


@operation("POST /lists/{id:list_id}/withdraw", Role.ADMIN)
def withdraw_list(request: Request, list_id: int) -> List:
    """Keep later runs from taking a stored list."""
    uploads.withdraw(get_object_or_404(_lists(), pk=list_id), request.user)
    return get_list(request, list_id)


@operation("POST /lists/{id:list_id}/restore", Role.ADMIN)
def restore_list(request: Request, list_id: int) -> List:
    """Take a withdrawal back."""
    uploads.restore(get_object_or_404(_lists(), pk=list_id))
    return get_list(request, list_id)
