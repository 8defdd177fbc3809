"""The receipts of a stored run's decisions."""

from collections.abc import Iterable
from typing import Any

import polars as pl
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from arche_site.accounts.models import User
from matching import storage
from matching.engine.job import Verdicts
from matching.intake.report import Kind
from matching.intake.targets import ID
from matching.masking import Mask
from matching.models import Pair, Record, RecordList, Run
from matching.receipts.canonical import Receipt
from matching.receipts.decisions import Writer
from matching.receipts.pins import Pins, engine_pins, list_pins
from matching.receipts.records import Secrecy
from packs.errors import InputError
from packs.models import parsed
from packs.pack import Pack
from review.receipts import keys
from review.receipts.models import Pinned

TOO_OLD = (
    "This run is from a release that kept too little for receipts. Run again to get them; the verdicts carry over."
)


def secrecy_of(lists: Iterable[RecordList]) -> Secrecy:
    """What one list restricts is withheld in all, or a value in clear would give away the one that agrees with it."""
    return Secrecy({name for each in lists for name in each.restricted_fields}, keys.digest_key())


def shown(record: Record, record_list: RecordList) -> dict[str, Any]:
    """Its fields, and its id if the file gave one."""
    has_id = record_list.mapping.get(ID) and Kind.MISSING_ID not in record.problem_kinds.split()
    return {**record.values, ID: record.key if has_id else None}


def frame_of(record_list: RecordList, pack: Pack | None = None) -> pl.DataFrame:
    """The whole list, as `shown` gives its records."""
    lacking = record_list.records().filter(problem_kinds__contains=Kind.MISSING_ID).values_list("pk", flat=True)
    has_id = ~(pl.int_range(pl.len()) + record_list.first_id).is_in(list(lacking)) & bool(record_list.mapping.get(ID))
    return storage.load(record_list, pack or record_list.source.pack).with_columns(pl.when(has_id).then(ID))


def frames_of(run: Run) -> list[pl.DataFrame]:
    return [frame_of(each, run.pack) for each in run.lists]


def pins_of(run: Run, secrecy: Secrecy) -> Pins:
    """The lists are hashed again only when other columns have been restricted."""
    hashed_with = [secrecy.fields(run.pack), secrecy.key_id]
    pinned = Pinned.objects.filter(run=run).first()
    if pinned and pinned.secrecy == hashed_with:
        return dict(pinned.pins)
    pins = pinned.pins if pinned else engine_pins(run.pack, parsed(run.lexicon_version.text), run.context)
    pins |= list_pins(run.pack, frames_of(run), Verdicts.from_data(run.verdicts), secrecy)
    Pinned.objects.update_or_create(run=run, defaults={"pins": pins, "secrecy": hashed_with})
    return dict(pins)


def writer_of(run: Run) -> Writer:
    if any(each.source.is_deleted for each in run.lists):
        raise InputError("A source of this run has been deleted.")
    evidence = run.pairs.values_list("evidence", flat=True)[:1]
    if evidence and "circumstances" not in evidence[0]:
        raise InputError(TOO_OLD)
    secrecy = secrecy_of(run.lists)
    return Writer(run.pack, run.context, pins_of(run, secrecy), secrecy)


def may_see(user: User, run: Run) -> bool:
    """A receipt withholds restricted values, but its evidence tells which values they agree with."""
    return not Mask.of(user).fields(*run.lists)


def receipt_of(pair: Pair, writer: Writer | None = None) -> Receipt:
    """For several pairs of one run, pass its `writer_of`."""
    lists = pair.run.lists
    return (writer or writer_of(pair.run)).receipt(vars(pair), shown(pair.left, lists[0]), shown(pair.right, lists[-1]))


def pairs_frame(run: Run, pairs: QuerySet[Pair]) -> pl.DataFrame:
    """As the engine's result had them."""
    kinds = {"left": pl.Int64, "right": pl.Int64, "decision": pl.String, "reason": pl.String, "probability": pl.Float64}
    rows = pairs.order_by("pk").values_list(*kinds, Cast("evidence", TextField()))
    frame = pl.DataFrame(list(rows), schema=kinds | {"evidence": pl.String}, orient="row")
    terms = next(iter(pairs.values_list("evidence", flat=True)[:1]), {"rival": None})
    return frame.with_columns(
        pl.col("left") - run.lists[0].first_id,
        pl.col("right") - run.lists[-1].first_id,
        pl.col("evidence").str.json_decode(pl.Struct(dict.fromkeys(terms, pl.Float64))),
    )
