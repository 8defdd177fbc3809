from typing import Annotated, Literal

from django.shortcuts import get_object_or_404
from ninja import Query
from pydantic import BaseModel

from arche_site.accounts.access import Request
from matching.masking import Mask
from review import models
from review.api.errors import Refusal
from review.api.operations import Operations
from review.api.paging import Cursor, Limit, Page, paged
from review.api.schemas import LARGEST_ID, Record, Values, about, record_of
from review.entities import listing, sweeps

USUAL = 50

operation = Operations("Entities")


class Member(Record):
    source: int
    source_name: str


class Entity(BaseModel):
    id: int = about("It outlasts later runs, and is never given to another thing.")
    code: str = about("The id as pages and exports write it.")
    label: str
    values: Values = about("Its master entry: each field from the most preferred source that has it.")
    has_conflict: bool = about("A link was cut to form it, or it has several records of one source.")
    merged_into: int | None = about("The entity that has taken its records over.")
    members: list[Member]


def _sweep(may_lag: bool) -> models.Sweep | None:
    sweep = sweeps.latest()
    if (pending := sweeps.request(sweep)) and not (may_lag and sweep):
        if pending.failure:
            raise Refusal("conflict", f"The entities could not be updated. {pending.failure}")
        raise Refusal("not_ready", "A worker is bringing the entities up to date with the runs and the verdicts.")
    return sweep


def _entities(request: Request, sweep: models.Sweep | None, found: list[models.Entity]) -> list[Entity]:
    rows = models.Entity.objects.filter(pk__in=[entity.pk for entity in found])
    lines = {line.entity.pk: line for line in listing.lines(sweep, rows, Mask.of(request.user))} if sweep else {}

    def entity_of(entity: models.Entity, line: listing.Line | None) -> Entity:
        return Entity(
            id=entity.pk,
            code=str(entity),
            label=line.entry.label if line else "",
            values=line.entry.values if line else {},
            has_conflict=entity.has_conflict,
            merged_into=entity.merged_into_id,
            members=[
                Member(**record_of(record), source=source.pk, source_name=source.name)
                for source, record in (line.members if line else ())
            ],
        )

    return [entity_of(entity, lines.get(entity.pk)) for entity in found]


MayLag = Annotated[bool, Query(description="Answer at once, also if the newest verdicts are not yet worked in.")]


@operation("GET /entities")
def list_entities(
    request: Request,
    view: Annotated[
        Literal["all", "joined", "conflicts"], Query(description="`joined` are those with several records.")
    ] = "all",
    subject: Annotated[int | None, Query(description="Only the one with this record.", ge=0, le=LARGEST_ID)] = None,
    may_lag: MayLag = False,
    cursor: Cursor = None,
    limit: Limit = USUAL,
) -> Page[Entity]:
    """The real things behind the records of all sources.

    The first page is `not_ready` while a worker is bringing them up to date. Later pages do not wait.
    """
    sweep = _sweep(may_lag or cursor is not None)
    rows = models.Entity.objects.filter(size__gt=int(view == "joined")).defer("ties")
    rows = rows.filter(has_conflict=True) if view == "conflicts" else rows
    found, following = paged(rows if subject is None else rows.filter(memberships=subject), cursor, limit)
    return Page[Entity](items=_entities(request, sweep, found), next_cursor=following)


@operation("GET /entities/{id:entity_id}")
def get_entity(request: Request, entity_id: int, may_lag: MayLag = False) -> Entity:
    """An entity with its records. One that was merged or retired has none."""
    sweep = _sweep(may_lag)
    return _entities(request, sweep, [get_object_or_404(models.Entity, pk=entity_id)])[0]
