"""Records as receipts show them: every value as text, and none that is restricted or personal in clear."""

import hmac
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from matching.receipts.canonical import canonical
from matching.receipts.signatures import digest_key_id
from packs.compared import Compared
from packs.pack import Pack

PLACES = 7  # of a degree, which is a centimetre
POINT_KINDS = ("latitude", "longitude")
FIGURE_KINDS = (*POINT_KINDS, "dropped_point", "code")
PERSONAL_NAME = re.compile(r"e_?mail|phone|mobile|passport|identity|national_?id|^(nin|ssn|id_?number)$", re.IGNORECASE)
EMAIL = r"[A-Za-z0-9._%+-]{1,64}@[A-Za-z0-9.-]{1,255}\.[A-Za-z]{2,}"
CONTACT = EMAIL + r"|(?:\+|\b0)[0-9](?:[ ()-]{0,2}[0-9]){8,}"
WITHHELD = "[withheld]"


@dataclass(frozen=True)
class Secrecy:
    """The fields that were marked restricted, and the key of their digests. With no key they have no digests."""

    marked: Collection[str] = ()
    key: bytes | None = field(default=None, repr=False)

    @property
    def key_id(self) -> str | None:
        return digest_key_id(self.key) if self.key else None

    def fields(self, pack: Pack) -> list[str]:
        hidden = {*self.marked, *_personal(pack)}
        return [each.name for each in pack.fields if not hidden.isdisjoint([each.name, *each.made_from])]


def _personal(pack: Pack) -> set[str]:
    found = {*pack.fields_of("phone"), *(each.name for each in pack.fields if PERSONAL_NAME.search(each.name))}
    for spec in pack.comparisons:
        if spec["kind"] == "field" and not {"email", "phone"}.isdisjoint(spec.get("by", ())):
            found.update(Compared.parse(spec["field"]).fields)
    return found


def frame_of(records: Sequence[Mapping[str, Any]], pack: Pack) -> pl.DataFrame:
    """From each record's `id` and fields."""
    kinds = {each.name: pl.Float64 if each.kind in POINT_KINDS else pl.String for each in pack.fields}
    return pl.DataFrame(list(records), schema={"id": pl.String, **kinds})


def filled(records: pl.DataFrame, names: Collection[str]) -> list[str]:
    return [name for name in names if name in records and records[name].null_count() < records.height]


def without_contacts(text: str) -> str:
    return re.sub(CONTACT, WITHHELD, text, flags=re.ASCII)


def _keyed(key: bytes, blank: str, name: str, value: str) -> str:
    """Tied to its record, so that a value that is known in one record cannot be recognised in another."""
    return hmac.digest(key, f"{blank}\n{name}\n{value}".encode(), "sha256").hex()


def as_shown(record: Mapping[str, Any], pack: Pack, secrecy: Secrecy) -> dict[str, Any]:
    """From its `id` and fields. The id is None where the file gave none, since a row number is no part of it."""
    restricted, values = secrecy.fields(pack), {}
    for each in pack.fields:
        if (value := record.get(each.name)) is None:
            continue
        if each.kind in POINT_KINDS:
            units = round(value * 10**PLACES)
            value = f"{'-' * (units < 0)}{abs(units) // 10**PLACES}.{abs(units) % 10**PLACES:0{PLACES}}"
        values[each.name] = value if each.name in restricted or each.kind in FIGURE_KINDS else without_contacts(value)
    hidden, own = {name: values[name] for name in restricted if name in values}, record.get("id")
    if own is not None and (own in hidden.values() or re.search(EMAIL, own)):
        own = None
    shown = {"fields": values | {name: {"restricted": None} for name in hidden}, "id": own}
    if hidden and (key := secrecy.key):
        blank = canonical(shown)
        shown["fields"] = values | {name: {"restricted": _keyed(key, blank, name, hidden[name])} for name in hidden}
    return shown


def _degrees(value: pl.Expr) -> pl.Expr:
    units = (value * 10**PLACES).round().cast(pl.Int64)
    sign = pl.when(units < 0).then(pl.lit("-")).otherwise(pl.lit(""))
    fraction = (units.abs() % 10**PLACES).cast(pl.String).str.zfill(PLACES)
    return pl.concat_str(sign, units.abs() // 10**PLACES, pl.lit("."), fraction)


def _text(name: str, kind: str, hidden: bool) -> pl.Expr:
    if kind in POINT_KINDS:
        return _degrees(pl.col(name)).alias(name)
    text = pl.col(name).cast(pl.String)
    return (
        text if hidden or kind in FIGURE_KINDS else text.str.replace_all(CONTACT.replace(r"\b", r"(?-u:\b)"), WITHHELD)
    )


def _quoted(text: pl.Expr) -> pl.Expr:
    return pl.struct(x=text).struct.json_encode().str.strip_prefix('{"x":').str.strip_suffix("}")


def _json(values: pl.DataFrame, digests: Mapping[str, pl.Expr]) -> pl.Series:
    def member(name: str) -> pl.Expr:
        value = '{"restricted":' + _quoted(digests[name]) + "}" if name in digests else _quoted(pl.col(name))
        return pl.when(pl.col(name).is_not_null()).then(f"{canonical(name)}:" + value)

    names = sorted((name for name in values.columns if name != "id"), key=lambda name: name.encode("utf-16-be"))
    members = pl.concat_str(map(member, names), separator=",", ignore_nulls=True) if names else pl.lit("")
    return values.select('{"fields":{' + members + '},"id":' + _quoted(pl.col("id")) + "}").to_series()


def as_json(records: pl.DataFrame, pack: Pack, secrecy: Secrecy) -> pl.Series:
    """The canonical JSON of what `as_shown` gives, for a whole list at once."""
    names = filled(records, [each.name for each in pack.fields])
    hidden = [name for name in secrecy.fields(pack) if name in names]
    own = pl.col("id").cast(pl.String)
    telling = pl.any_horizontal(own.str.contains(EMAIL), *(own == pl.col(name).cast(pl.String) for name in hidden))
    values = records.select(
        pl.when(~telling.fill_null(False)).then(own).alias("id"),
        *(_text(name, pack.field(name).kind, name in hidden) for name in names),
    )
    blank = _json(values, {name: pl.when(pl.col(name).is_null()).then(pl.lit("")) for name in hidden})
    if not (hidden and (key := secrecy.key)):
        return blank

    def digests(name: str) -> pl.Expr:
        rows = zip(blank.to_list(), values[name].to_list(), strict=True)
        found = [None if value is None else _keyed(key, record, name, value) for record, value in rows]
        return pl.lit(pl.Series(found, dtype=pl.String))

    return _json(values, {name: digests(name) for name in hidden})
