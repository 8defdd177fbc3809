"""Lists, a page at a time. A cursor names the last item that was given, so a late page is as quick as the first."""

from collections.abc import Sequence
from typing import Annotated, Any

from django.db.models import Model, QuerySet
from ninja import Query
from pydantic import BaseModel

from review.api.errors import Refusal
from review.api.schemas import about
from review.models import Round

USUAL, MOST = 100, 1_000


Cursor = Annotated[
    str | None, Query(description="The `next_cursor` of the page before.", pattern=r"^c[0-9]{1,18}(-[0-9]{1,18}){0,2}$")
]
Limit = Annotated[int, Query(description="The most items on this page.", ge=1, le=MOST)]


class Page[Item](BaseModel):
    items: list[Item]
    next_cursor: str | None = about("Null on the last page. A page before it may be short, or even empty.")

    @classmethod
    def model_parametrized_name(cls, params: tuple[Any, ...]) -> str:
        return f"{params[0].__name__}Page"


class RunPage[Item](Page[Item]):
    run: int = about("The current run. A verdict on these items names it.")
    known_up_to: int = about("The newest verdict that these items reflect. A verdict on them names it.")


def cursor_of(*numbers: int) -> str:
    return "c" + "-".join(map(str, numbers))


def numbers_in(cursor: str, count: int) -> list[int]:
    if len(numbers := cursor[1:].split("-")) != count:
        raise Refusal.of_fields({"cursor": "It comes from another list."})
    return list(map(int, numbers))


def place_in(round: Round, cursor: str | None, count: int) -> list[int]:
    """Of a cursor that begins with its run. Without one, the place before the first."""
    run, *place = numbers_in(cursor, count + 1) if cursor else [round.pk, *[-1] * count]
    if run != round.pk:
        raise Refusal("newer_run", "A newer run has finished since the first page. Start again without a cursor.")
    return place


def paged[Row: Model](
    rows: QuerySet[Row], cursor: str | None, limit: int, key: str = "pk"
) -> tuple[list[Row], str | None]:
    later = rows.filter(**{f"{key}__gt": numbers_in(cursor, 1)[0]}) if cursor else rows
    found = list(later.order_by(key)[: limit + 1])
    return found[:limit], cursor_of(getattr(found[limit - 1], key)) if len(found) > limit else None


def sliced[Item](items: Sequence[Item], cursor: str | None, limit: int) -> tuple[Sequence[Item], str | None]:
    """For items that never change their places."""
    start = numbers_in(cursor, 1)[0] if cursor else 0
    return items[start : start + limit], cursor_of(start + limit) if len(items) > start + limit else None
