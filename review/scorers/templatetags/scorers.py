"""What scorers add to a reconciliation's other pages, and how their figures are written."""

from typing import Any

from django import template

from review.models import Reconciliation
from review.scorers import outcome, versions
from review.scorers.models import Training

register = template.Library()
register.filter("share", outcome.share)


@register.simple_tag
def better_scorer(reconciliation: Reconciliation) -> Training | None:
    return versions.ready(reconciliation)


@register.filter
def precision(row: dict[str, Any]) -> str:
    """Of no matches there is none."""
    return outcome.share(row["precision"]) if row["error"] < 1 else "–"


@register.filter
def margin(row: dict[str, Any]) -> str:
    return f"± {100 * outcome.MARGIN * row['error']:.1f}" if row["error"] < 1 else ""
