"""A filtered set of cases. It travels in the query string, so every view of the queue can be bookmarked."""

from dataclasses import asdict, dataclass, replace
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.exceptions import BadRequest
from django.db.models import Q, QuerySet

from review import overlay
from review.models import Area, Case, Round, Side, State

EVERYONE, NOBODY = "*", "!"  # no username can be either
ORDERS = {"": "What settles most", "teach": "What would teach most", "area": "By area"}
ORDERINGS = {"": ["rank"], "teach": ["teaching_rank"], "area": ["area", "rank"]}


class _Form(forms.Form):
    side = forms.ChoiceField(choices=Side.choices, required=False)
    state = forms.ChoiceField(choices=State.choices, required=False)
    area = forms.CharField(max_length=1000, required=False, strip=False)
    reason = forms.CharField(max_length=40, required=False)
    low = forms.IntegerField(min_value=0, max_value=100, required=False)
    high = forms.IntegerField(min_value=0, max_value=100, required=False)
    assignee = forms.CharField(max_length=150, required=False)
    order = forms.ChoiceField(choices=list(ORDERS.items()), required=False)


@dataclass(frozen=True)
class Selection:
    side: str = Side.LEFT.value
    state: str = State.REVIEW.value
    area: str = ""
    reason: str = ""
    low: int = 0  # in per cent
    high: int = 100
    assignee: str = ""  # when cases are handed out, empty leaves out those assigned to colleagues
    order: str = ""

    @classmethod
    def read(cls, query: Any) -> Selection:
        form = _Form(query)
        if not form.is_valid():
            raise BadRequest(f"The filter cannot be read: {', '.join(form.errors)}.")
        return cls(**{name: value for name, value in form.cleaned_data.items() if value not in (None, "")})

    def but(self, **changes: Any) -> Selection:
        return replace(self, **changes)

    @property
    def query(self) -> str:
        return self.query_with()

    def query_with(self, **more: object) -> str:
        """With its question mark, or empty."""
        chosen = {name: value for name, value in asdict(self).items() if value != getattr(Selection, name)}
        return f"?{urlencode(chosen | more)}" if chosen or more else ""

    @property
    def is_queue(self) -> bool:
        """Its cases wait for a verdict. Any other selection is walked through, and holds nobody up."""
        return (self.side, self.state) == (Side.LEFT, State.REVIEW) and self.reason != overlay.UNSURE

    @property
    def is_filtered(self) -> bool:
        return bool(self.area or self.reason or self.assignee) or (self.low, self.high) != (0, 100)

    @property
    def ordering(self) -> list[str]:
        return ORDERINGS[self.order] if self.state == State.REVIEW else ["record_id"]

    def words(self) -> list[str]:
        """Each filter that is set."""
        from review.sheet import reason_label

        assignees = {"": "", EVERYONE: "", NOBODY: "Assigned to nobody"}
        parts = [
            self.area,
            reason_label(self.reason) or self.reason,
            f"{self.low}% to {self.high}%" if (self.low, self.high) != (0, 100) else "",
            assignees.get(self.assignee, f"Assigned to {self.assignee}"),
        ]
        return list(filter(None, parts))

    def listed(self, round: Round) -> QuerySet[Case]:
        return self._narrow(round, round.cases.filter(side=self.side, state=self.state))

    def to_do(self, round: Round) -> QuerySet[Case]:
        return self._narrow(round, round.cases.filter(is_open=True)) if self.is_queue else self.listed(round)

    def after(self, case: Case) -> Q:
        first, last = self.ordering[0], self.ordering[-1]
        later = Q(**{f"{last}__gt": getattr(case, last)})
        return later if first == last else Q(area__gte=case.area) & (Q(area__gt=case.area) | later)

    def _narrow(self, round: Round, cases: QuerySet[Case]) -> QuerySet[Case]:
        areas = round.areas.filter(side=self.side)
        if self.area:
            named = areas.filter(depth=Area.depth_of(self.area), path=self.area)
            cases = cases.filter(area__range=named.values_list("number", "last").first() or (0, -1))
        if self.assignee not in ("", EVERYONE):
            held = areas.filter(Q(assignee=None) if self.assignee == NOBODY else Q(assignee__username=self.assignee))
            cases = cases.filter(area__in=held.values("number"))
        if self.reason:
            cases = cases.filter(reason=self.reason)
        if (self.low, self.high) != (0, 100):
            cases = cases.filter(probability__range=(self.low / 100, self.high / 100))
        return cases.order_by(*self.ordering)
