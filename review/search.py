"""Finding records by their words, or by where they lie."""

import math
import re

from anyascii import anyascii
from django.db.models import F, FloatField, QuerySet
from django.db.models.expressions import Combinable, ExpressionWrapper
from django.db.models.functions import Length

from matching.masking import Mask
from review.maps import KM_PER_DEGREE, Point
from review.models import SHELF, Case, Round

WORD = re.compile("[a-z0-9]+")
LONGEST = 300  # characters of a record that are searched
MOST_WORDS = 8
FOUND = 10
NEARBY_KM = 25
TIES = (Length("words"), "pk")


def words(text: str) -> str:
    """Without case, accents or punctuation."""
    plain = text if text.isascii() else anyascii(text)
    return " ".join(WORD.findall(plain.lower().replace("'", "")))[:LONGEST]


def having(cases: QuerySet[Case], text: str) -> QuerySet[Case]:
    """Those with every word of the text, whole or as part of a longer one."""
    wanted = words(text).split()[:MOST_WORDS]
    for word in sorted(wanted, key=len, reverse=True):
        cases = cases.filter(words__contains=word)
    return cases if wanted else cases.none()


def shelved(round: Round, *sides: str) -> QuerySet[Case]:
    """The cases of these sides, named so that a search reads only their shelves of its index."""
    lists = [round.sides[side] for side in sides]
    shelves = [first // SHELF for each in lists for first in range(each.first_id, each.first_id + each.size, SHELF)]
    return round.cases.filter(shelf__in=shelves)


def nearest(cases: QuerySet[Case], point: Point, km: float) -> QuerySet[Case]:
    north = km / KM_PER_DEGREE
    east = north / _narrowing(point)
    within = cases.filter(
        latitude__range=(point[0] - north, point[0] + north), longitude__range=(point[1] - east, point[1] + east)
    )
    return within.alias(apart=_squared_distance(point)).filter(apart__lte=north**2).order_by("apart", *TIES)


def counterparts(case: Case, text: str) -> list[Case]:
    """In the other list, the nearest first if there is a point to go by. Without a text, whatever is nearest."""
    others = shelved(case.round, case.other_side).exclude(pk=case.pk)
    others = having(others, text) if text.strip() else others
    point = point_of(case)
    found = fetch(case.round, nearest(others, point, NEARBY_KM), FOUND) if point else []
    if text.strip() and len(found) < FOUND:
        by_distance = [_squared_distance(point).asc(nulls_last=True)] if point else []
        found = fetch(case.round, others.order_by(*by_distance, *TIES), FOUND)
    Mask().hide(other.record for other in found)  # a search has no restricted value, whoever asks
    return found


def fetch(round: Round, cases: QuerySet[Case], most: int, start: int = 0) -> list[Case]:
    """The ids first, which one index holds with all that is filtered by, and then the few rows."""
    ids = list(cases.values_list("pk", flat=True)[start : start + most])
    found = Case.objects.select_related("record", "counterpart").in_bulk(ids)
    for case in found.values():
        case.round = round
    return [found[pk] for pk in ids if pk in found]


def point_of(case: Case) -> Point | None:
    return None if case.latitude is None or case.longitude is None else (case.latitude, case.longitude)


def _narrowing(point: Point) -> float:
    return max(math.cos(math.radians(point[0])), 0.01)


def _squared_distance(point: Point) -> ExpressionWrapper[Combinable]:
    north, east = F("latitude") - point[0], (F("longitude") - point[1]) * _narrowing(point)
    return ExpressionWrapper(north * north + east * east, FloatField())
