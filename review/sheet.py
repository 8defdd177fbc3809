"""A case as its page shows it: the record, its candidates, the evidence in words, the map and the history."""

from dataclasses import dataclass, replace

from django.core.cache import cache

from matching import display
from matching.engine.explain import Explanation, explain_pairs
from matching.engine.reasons import REASONS
from matching.masking import Mask, masked
from matching.models import Decision, Pair, Record, RecordList, Run
from packs.models import parsed
from packs.pack import Pack, narrowed
from review import maps, overlay, scope, search
from review.candidates import FILLED_UP_TO, MOST_CANDIDATES, Candidate, candidates_of, counts_against, pairs_of
from review.fields import all_columns
from review.models import Answer, Case, Change, Round, State, Verdict

NEIGHBOURS = 12
NEIGHBOURS_WITHIN_KM = 15
OWN_SYMBOL = "◆"
EXPLANATIONS_KEPT_SECONDS = 3_600


@dataclass(frozen=True)
class Row:
    label: str
    own: str
    cells: list[tuple[str, bool]]  # each candidate's text, and whether it is marked as differing


@dataclass(frozen=True)
class Difference:
    """How a record differs from the one in an earlier list that it may have been."""

    record: Record
    fields: list[tuple[str, str, str]]  # the label, the text before and the text now
    verdict: Verdict | None  # the last on the earlier record


@dataclass(frozen=True)
class Sheet:
    own_list: RecordList
    other_list: RecordList
    candidates: list[Candidate]
    left_out: int
    views: tuple[list[Row], list[Row]]  # by the pack's fields, and by the files' own columns
    alone: Verdict | None
    doubts: list[Verdict]
    differences: list[Difference]
    history: list[Verdict]
    map: maps.Map | None


def reason_label(reason: str) -> str:
    return REASONS.get(reason) or overlay.HOLDS.get(reason, "")


def sheet(case: Case, picked: int | None = None, mask: Mask | None = None) -> Sheet:
    """`picked` is the subject of a record that a person looked up, which then comes first."""
    round, me, mask = case.round, case.subject_id, mask or Mask()
    known_as = round.changes.filter(subject=me).values_list("earlier_subject", flat=True)
    history = list(scope.verdicts_of(round).about([me, *known_as]).as_history())
    in_force = [verdict for verdict in history if verdict.is_in_force]
    found = candidates_of(case, in_force, picked)
    shown = found[:MOST_CANDIDATES]
    records = [case.record, *(candidate.record for candidate in shown)]
    mask.hide([*records, *(end for each in shown if each.pair for end in (each.pair.left, each.pair.right))])
    explain_candidates(round, shown)
    return Sheet(
        *case.lists,
        candidates=shown,
        left_out=len(found) - len(shown),
        views=_views(round.run.pack, case.record, shown, case.lists, mask),
        alone=next((v for v in in_force if v.answer == Answer.NONE and v.subject_id == me), None),
        doubts=[v for v in in_force if v.answer == Answer.UNSURE and case.state == State.REVIEW],
        differences=_differences(round, records, in_force, mask),
        history=history,
        map=map_of(round, records),
    )


def prepare(case: Case) -> None:
    """Put its evidence into words while a person is still reading the case before it."""
    pairs = sorted(pairs_of(case), key=lambda pair: -pair.probability)[:MOST_CANDIDATES]
    likely = [pair for n, pair in enumerate(pairs) if n < FILLED_UP_TO or pair.decision != Decision.NO_MATCH]
    _explanations(case.round.run, likely)


def _explanations(run: Run, pairs: list[Pair]) -> list[Explanation]:
    """A pair never changes, so its words can be kept."""
    start = f"explanation:{run.created_at.timestamp()}"
    keys = [f"{start}:{pair.pk}:{hash((pair.left.hidden, pair.right.hidden))}" for pair in pairs]
    known = cache.get_many(keys)
    if new := {key: pair for key, pair in zip(keys, pairs, strict=True) if key not in known}:
        given = [(pair.left.values, pair.right.values, pair.reason, pair.evidence) for pair in new.values()]
        pack = run.pack if run.pack_version_id else narrowed(run.pack, given[0][3])
        made = explain_pairs(pack, parsed(run.lexicon_version.text), run.context, given)
        for (key, pair), explanation in zip(new.items(), made, strict=True):
            known[key] = masked(explanation, run, pair.left, pair.right)
        cache.set_many({key: known[key] for key in new}, EXPLANATIONS_KEPT_SECONDS)
    return [known[key] for key in keys]


def explain_candidates(round: Round, candidates: list[Candidate]) -> None:
    compared = [(candidate, candidate.pair) for candidate in candidates if candidate.pair]
    explanations = _explanations(round.run, [pair for _, pair in compared])
    for (candidate, _), explanation in zip(compared, explanations, strict=True):
        settle = overlay.SETTLED_BY.get(candidate.link.reason if candidate.link else "", explanation.settle)
        candidate.explanation = replace(explanation, settle=settle)


def map_of(round: Round, records: list[Record]) -> maps.Map | None:
    """Of a record and its candidates, among the nearest records of both lists."""
    spots = [
        maps.Spot(
            maps.point_in(record.values, round.run.pack),
            str(record),
            str(number or OWN_SYMBOL),
            "candidate" if number else "own",
            record.subject_id,
        )
        for number, record in enumerate(records)
    ]
    centre = next((spot.point for spot in spots if spot.point), None)
    if centre is None:
        return None
    around = search.nearest(search.shelved(round, *round.sides), centre, NEIGHBOURS_WITHIN_KM)
    nearby = search.fetch(round, around, NEIGHBOURS + len(records))
    others = [other for other in nearby if other.record not in records][:NEIGHBOURS]
    return maps.draw(
        spots, [maps.Spot(search.point_of(o), str(o.record), kind=o.side, subject=o.subject_id) for o in others]
    )


def _differences(round: Round, records: list[Record], in_force: list[Verdict], mask: Mask) -> list[Difference]:
    by_subject = {record.subject_id: record for record in records}
    changes: dict[int, tuple[Change, Verdict | None]] = {}
    for change in round.changes.filter(subject__in=by_subject).select_related("earlier").order_by("-earlier_id"):
        verdict = next((v for v in in_force if change.earlier_subject_id in v.subjects), None)
        if change.subject_id not in changes or (verdict and not changes[change.subject_id][1]):
            changes[change.subject_id] = change, verdict
    mask.hide(change.earlier for change, _ in changes.values())
    return [
        Difference(by_subject[subject], _changed_fields(round.run.pack, change.earlier, by_subject[subject]), verdict)
        for subject, (change, verdict) in changes.items()
    ]


def _changed_fields(pack: Pack, earlier: Record, record: Record) -> list[tuple[str, str, str]]:
    columns = [
        column for column in all_columns(pack) if column.fields[0] in earlier.values.keys() & record.values.keys()
    ]
    return [(c.label, c.text(earlier), c.text(record)) for c in columns if c.text(earlier) != c.text(record)]


def blind_views(pack: Pack, record: Record, other: Record) -> tuple[list[Row], list[Row]]:
    """With nothing marked that the engine found."""
    lists = record.record_list, other.record_list
    return _views(pack, record, [Candidate(other, None, None, None, False)], lists, Mask(is_on=False))


def _views(
    pack: Pack, record: Record, candidates: list[Candidate], lists: tuple[RecordList, RecordList], mask: Mask
) -> tuple[list[Row], list[Row]]:
    columns = display.columns(pack, [name for listed in lists for name in listed.fields])
    return _rows(record, candidates, columns), _originals(record, candidates, *lists, mask)


def _rows(record: Record, candidates: list[Candidate], columns: list[display.Column]) -> list[Row]:
    rows = []
    for column in columns:
        own = column.text(record)
        texts = [column.text(candidate.record) for candidate in candidates]
        # The engine's word counts, not the spelling: "Ikeja" and "Ikeja LGA" do not differ.
        cells = [
            (text, bool(text and own) and text != own and counts_against(candidate.factors, column.label))
            for text, candidate in zip(texts, candidates, strict=True)
        ]
        if own or any(texts):
            rows.append(Row(column.label, own, cells))
    return rows


def _originals(
    record: Record, candidates: list[Candidate], own_list: RecordList, other_list: RecordList, mask: Mask
) -> list[Row]:
    def cells_of(each: Record, listed: RecordList) -> dict[str, str]:
        hidden = dict.fromkeys(mask.columns(listed), display.RESTRICTED)
        return dict(zip(listed.columns, each.cells, strict=True)) | hidden

    own, others = cells_of(record, own_list), [cells_of(candidate.record, other_list) for candidate in candidates]
    return [
        Row(header, own.get(header) or "", [(cells.get(header) or "", False) for cells in others])
        for header in dict.fromkeys([*own_list.columns, *other_list.columns])
    ]
