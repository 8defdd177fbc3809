"""A finished run in figures."""

from dataclasses import dataclass

from matching.models import RecordList, Run
from review.models import Round, State
from review.scorers.models import scorer_of

ONE_LIST_LABELS = {State.MATCHED: "Has a duplicate", State.ALONE: "Without duplicate"}


@dataclass(frozen=True)
class Share:
    state: str
    label: str
    count: int
    start: int  # how many records the shares before it hold


@dataclass(frozen=True)
class Account:
    """Every record of one list, by where it stands."""

    side: str
    record_list: RecordList
    shares: list[Share]


def accounts(round: Round) -> list[Account]:
    labels = {} if round.run.right_list_id else ONE_LIST_LABELS
    found = []
    for side, record_list in round.sides.items():
        counts = [round.count(side, state) for state in State]
        shares = [
            Share(state.value, labels.get(state, state.label), counts[index], sum(counts[:index]))
            for index, state in enumerate(State)
        ]
        found.append(Account(side, record_list, shares))
    return found


def pins(run: Run) -> list[tuple[str, str]]:
    """The frozen inputs other than the lists, in words."""
    settings = run.settings
    shown = [("Thresholds", f"match at {settings['match_at']:g}, review at {settings['review_at']:g}")]
    if run.pack.has_veto:
        shown.append(("Veto distance", f"{settings['veto_km']:g} km"))
    if run.right_list_id:
        shown.append(("Counterparts", "one at most" if run.one_to_one else "several allowed"))
    return [
        *shown,
        ("Verdicts followed", f"{sum(map(len, run.verdicts.values())):,}"),
        ("Pack", str(run.pack_version or run.pack.title)),
        ("Lexicon", str(run.lexicon_version)),
        ("Scorer", scorer_of(run)),
        ("Engine", f"version {run.engine_version}"),
    ]
