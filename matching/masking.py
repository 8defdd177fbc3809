"""Keeping restricted values from those who may not see them. Pages, exports and the API all go through here."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from arche_site.accounts.models import User
from matching.models import Record, RecordList, Run
from packs.compared import Compared
from packs.pack import Pack

if TYPE_CHECKING:
    from matching.engine.explain import Explanation

POINT_LEFT_OUT = "The point is left out"  # the one problem whose sentence goes on to quote a cell


class Mask:
    """Make one for a request or a task: it remembers what was restricted when it first met each list."""

    def __init__(self, *, is_on: bool = True) -> None:
        self.is_on = is_on
        self._known: dict[int, tuple[frozenset[str], list[bool], bool]] = {}

    @classmethod
    def of(cls, user: User) -> Mask:
        """For what a person is shown. An export takes `Mask()` whoever asks, unless an admin asks for the values."""
        return cls(is_on=not user.is_analyst)

    def _hidden(self, pk: int) -> tuple[frozenset[str], list[bool], bool]:
        """Of a list: the fields, for each column whether it is hidden, and whether the point is."""
        if self.is_on and pk not in self._known:
            listed = RecordList.objects.select_related("source__own_pack", "pack_version").get(pk=pk)
            fields, columns = frozenset(listed.restricted_fields), set(listed.restricted_columns)
            has_point = not fields.isdisjoint(listed.read_with.number_fields)
            self._known[pk] = fields, [header in columns for header in listed.columns], has_point
        return self._known.get(pk, (frozenset(), [], False))

    def fields(self, *lists: RecordList) -> frozenset[str]:
        """Those that are hidden in any of the lists."""
        return frozenset().union(*(self._hidden(listed.pk)[0] for listed in lists))

    def columns(self, listed: RecordList) -> list[str]:
        return [
            header for header, is_hidden in zip(listed.columns, self._hidden(listed.pk)[1], strict=False) if is_hidden
        ]

    def hide(self, records: Iterable[Record | None]) -> None:
        """Take the values out of these records, in memory. `hidden` then names the fields that they lost."""
        for record in filter(None, records):
            fields, columns, has_point = self._hidden(record.record_list_id)
            record.hidden = fields
            record.values = {name: value for name, value in record.values.items() if name not in fields}
            if any(columns):
                cells = vars(record).get("cells", [None] * len(columns))  # deferred ones must not load later
                record.cells = [None if is_hidden else cell for cell, is_hidden in zip(cells, columns, strict=True)]
            if has_point:
                record.problems = "\n".join(map(without_point, vars(record).get("problems", "").splitlines()))

    def context(self, run: Run) -> dict[str, Any]:
        """What the run learned, without the words that it took from hidden fields."""
        hidden, context = self.fields(*run.lists), dict(run.context)
        if "areas" in context:
            areas = context["areas"].items()
            context["areas"] = {
                term: level | {"aliases": []} if hidden & {term, *level["fields"].values()} else level
                for term, level in areas
            }
        if not hidden.isdisjoint([*run.pack.fields_of("names"), *run.pack.fields_of("category")]):
            context.pop("habits", None)
        return context


def without_point(problem: str) -> str:
    return f"{POINT_LEFT_OUT}." if problem.startswith(POINT_LEFT_OUT) else problem


def hidden_factors(pack: Pack, context: Mapping[str, Any], hidden: frozenset[str]) -> set[str]:
    """The lines of evidence that speak of these fields."""
    read: dict[str, Iterable[str]] = {name: [name] for name in hidden} | {"distance": pack.number_fields}
    for spec in pack.comparisons:
        if spec["kind"] == "field":
            compared = Compared.parse(spec["field"])
            read[compared.key] = compared.fields
    read |= {term: [term, *level["fields"].values()] for term, level in context.get("areas", {}).items()}
    read |= {term: [term, *fields.values()] for term, fields in context.get("codes", {}).items()}
    return {factor for factor, fields in read.items() if not hidden.isdisjoint(fields)}


def masked(explanation: Explanation, run: Run, left: Record, right: Record) -> Explanation:
    """`explanation` was made from the records after `Mask.hide`. Its lines about hidden fields become one."""
    factors = hidden_factors(run.pack, run.context, left.hidden | right.hidden)
    lines = [line for line in explanation.lines if line.factor in factors]
    if not lines:
        return explanation
    reason = explanation.reason
    for line in lines:
        reason = reason.removesuffix(f" {line.sentence}")
    joined = replace(
        lines[0],
        factor="restricted",
        label="Restricted",
        sentence="What the restricted columns say, which viewers are not shown.",
        weight=sum(line.weight for line in lines),
        missing=False,
        holds=any(line.holds for line in lines),
    )
    others = [line for line in explanation.lines if line.factor not in factors]
    others.insert(explanation.lines.index(lines[0]), joined)
    return replace(explanation, reason=reason, lines=others)
