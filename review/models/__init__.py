"""Reconciliations, the verdicts of people, and what is derived from the two."""

from review.models.cases import SHELF, Area, Assignment, Case, Change, Claim, Tally
from review.models.entities import Entity, Membership, Preference, Sweep
from review.models.reports import Audit, AuditItem, Comparison, Export, Shift
from review.models.rounds import Reconciliation, Round, Side, State
from review.models.verdicts import DRAFT, Answer, Batch, Origin, Verdict, VerdictQuerySet

__all__ = [
    "DRAFT",
    "SHELF",
    "Answer",
    "Area",
    "Assignment",
    "Audit",
    "AuditItem",
    "Batch",
    "Case",
    "Change",
    "Claim",
    "Comparison",
    "Entity",
    "Export",
    "Membership",
    "Origin",
    "Preference",
    "Reconciliation",
    "Round",
    "Shift",
    "Side",
    "State",
    "Sweep",
    "Tally",
    "Verdict",
    "VerdictQuerySet",
]
