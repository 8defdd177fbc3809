"""An answer as its page shows it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from matching import display
from matching.find.answers import Answer, Candidate
from matching.find.retrieval import CHANNELS
from matching.models import Record
from packs.pack import Pack
from review import maps
from review.candidates import Factor, counts_against
from review.find.targets import Target
from review.sheet import OWN_SYMBOL, Row


@dataclass(frozen=True)
class Shown:
    candidate: Candidate
    url: str
    about: str
    factors: list[Factor]
    channels: str


def _record(values: Mapping[str, Any]) -> Record:
    return Record(values=dict(values))


def _shown(candidate: Candidate, target: Target) -> Shown:
    return Shown(
        candidate,
        target.url_of(candidate.key),
        display.summary(_record(candidate.values), target.pack),
        [Factor(line) for line in candidate.explanation.lines] if candidate.explanation else [],
        ", ".join(CHANNELS[name] for name in candidate.channels),
    )


def _rows(answer: Answer, compared: list[Shown], pack: Pack) -> list[Row]:
    own, others = _record(answer.question), [_record(each.candidate.values) for each in compared]
    rows = []
    for column in display.columns(pack, {name for record in (own, *others) for name in record.values}):
        mine, texts = column.text(own), map(column.text, others)
        cells = [
            (text, bool(mine and text) and counts_against(each.factors, column.label))
            for text, each in zip(texts, compared, strict=True)
        ]
        rows.append(Row(column.label, mine, cells))
    return rows


def _map(answer: Answer, compared: list[Shown], pack: Pack) -> maps.Map | None:
    own = maps.Spot(maps.point_in(answer.question, pack), "Your question", OWN_SYMBOL, "own")
    others = [
        maps.Spot(maps.point_in(each.candidate.values, pack), each.candidate.label, str(number), "candidate")
        for number, each in enumerate(compared, start=1)
    ]
    return maps.draw([own, *others])


def sheet(answer: Answer, target: Target) -> dict[str, Any]:
    """Beside a match or a review, only its equals get a column."""
    shown, pack, found = [_shown(candidate, target) for candidate in answer.candidates], target.pack, answer.retrieval
    compared = [each for each in shown if each.factors and each.candidate.decision == answer.decision]
    return {
        "answer": answer,
        "asked_name": answer.question.get(pack.label, ""),
        "compared": compared,
        "others": shown[len(compared) :],
        "views": [_rows(answer, compared, pack)],
        "map": _map(answer, compared, pack),
        "channels": [(CHANNELS[name], count) for name, count in found.channels.items()],
        "hidden": [pack.field(name).label for name in found.filters["hidden"]],
        "shaping": {},
    }
