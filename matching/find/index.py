"""All that a question needs to know of a list, worked out once."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from io import BytesIO
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from matching.engine.arrays import Ints
from matching.engine.census import Census
from matching.engine.comparisons.field import FieldComparison
from matching.engine.comparisons.neighbours import joined_text
from matching.engine.evidence import Comparer
from matching.engine.job import Encoder, Job, Verdicts
from matching.engine.lists import Lists, in_order
from matching.engine.rarity import counts_of
from matching.engine.rules import rules_of
from matching.engine.scene import Scene
from matching.find.vectors import Reading, Vectors
from matching.intake.restricted import POINT_KINDS
from matching.receipts.pins import Pins, list_pins
from matching.receipts.records import Secrecy
from packs.lexicon import Lexicon
from packs.pack import Pack

NO_SECRETS = Secrecy()
_VECTORS, _ARRAYS = ("names", "words"), ("features", "starts", "texts", "records")
_PLAIN = ("worded", "pins", "encoder")
ENCODED_AT_ONCE = 2_000


@dataclass(frozen=True)
class Index:
    records: pl.DataFrame  # `id` and every field of the pack, in the engine's order
    keys: Ints  # what the caller knows each record by. It is no part of the digest.
    census: Census
    names: Vectors  # by runs of letters
    words: Vectors
    worded: list[str]  # the fields that `words` was made from
    pins: Pins  # of the list, for receipts
    encoder: str = ""  # the digest of the model that made `encoded`
    encoded: NDArray[np.int8] = field(default_factory=lambda: np.empty((0, 0), np.int8))

    def _vectors(self) -> dict[str, NDArray[Any]]:
        return {f"{kind}.{name}": getattr(getattr(self, kind), name) for kind in _VECTORS for name in _ARRAYS}

    @cached_property
    def digest(self) -> str:
        """Of the vectors, and of the records as receipts show them: it gives away nothing that those withhold."""
        digest = hashlib.sha256(f"{self.pins['right']} {self.encoder}".encode())
        for name, values in self._vectors().items():
            digest.update(f"{name} {values.shape}".encode() + values.tobytes())
        return digest.hexdigest()

    def dumps(self) -> bytes:
        file, records, census = BytesIO(), BytesIO(), self.census
        self.records.write_parquet(records)
        about = {"counts": census.counts, "facts": census.facts, **{name: getattr(self, name) for name in _PLAIN}}
        parts: dict[str, Any] = {
            "about": np.frombuffer(json.dumps(about).encode(), np.uint8),
            "records": np.frombuffer(records.getvalue(), np.uint8),
            "keys": self.keys,
            "encoded": self.encoded,
            **{f"census.{name}": values for name, values in census.by_record.items()},
            **self._vectors(),
        }
        np.savez_compressed(file, **parts)
        return file.getvalue()

    @classmethod
    def loads(cls, content: bytes) -> Index:
        parts = dict(np.load(BytesIO(content), allow_pickle=False))
        about, records = json.loads(parts["about"].tobytes()), pl.read_parquet(parts["records"].tobytes()).rechunk()
        by_record = {name.removeprefix("census."): parts[name] for name in parts if name.startswith("census.")}
        census = Census(records.height, about["counts"], by_record, about["facts"])
        names, words = (Vectors(*(parts[f"{kind}.{name}"] for name in _ARRAYS)) for kind in _VECTORS)
        plain = {name: about[name] for name in _PLAIN}
        return cls(records, parts["keys"], census, names, words, encoded=parts["encoded"], **plain)


def job_of(pack: Pack, lexicon: Lexicon, encoder: Encoder | None) -> Job:
    """The lists are handed to the scene. The encoder is evidence only in a pack that cannot do without it."""
    needed = any("encoder" in spec.get("by", ()) for spec in pack.comparisons)
    return Job(pack, lexicon, pl.DataFrame(), pl.DataFrame(), encoder=encoder if needed else None)


def build(
    pack: Pack,
    lexicon: Lexicon,
    records: pl.DataFrame,
    keys: Sequence[int] | Ints | None = None,
    secrecy: Secrecy = NO_SECRETS,
    encoder: Encoder | None = None,
    progress: Callable[[str, float], None] = lambda stage, share: None,
    earlier: Index | None = None,
) -> Index:
    """The fields that `secrecy` marks are compared, but enter no vector. An `earlier` index lends its encodings."""
    progress("counting", 0)
    records = in_order(records, pack).rechunk()
    position, records, size = records["position"].to_numpy(), records.drop("position"), records.height
    census = _census(job_of(pack, lexicon, encoder), records)

    progress("vectors", 0)
    rules, counts, restricted = rules_of(lexicon), counts_of(pack), secrecy.marked
    pins = list_pins(pack, [records[:0], records], Verdicts(), secrecy) | {"left": None}
    owner, texts = _names(records, pack.label, [name for name in pack.fields_of("names") if name not in restricted])
    reading = Reading(texts, rules, counts)
    names, worded = Vectors.of(reading.grams(), owner), [pack.label]
    if not pack.is_of_places:  # where no area or point narrows the field, the other fields must
        worded = [f.name for f in pack.fields if f.name not in restricted and f.kind not in POINT_KINDS]
        owner, reading = np.arange(size), Reading(joined_text(records, tuple(worded)), rules, counts)
    words = Vectors.of(reading.sounds(), owner)
    keys = position if keys is None else np.asarray(keys)[position]
    if encoder is None:
        return Index(records, keys, census, names, words, worded, pins)
    known = {}
    if earlier and earlier.encoder == encoder.digest:
        known = dict(zip(earlier.records[pack.label].fill_null(""), earlier.encoded, strict=True))
    encoded = _encoded(encoder, records[pack.label].fill_null("").to_list(), known, progress)
    return Index(records, keys, census, names, words, worded, pins, encoder.digest, encoded)


def _census(job: Job, records: pl.DataFrame) -> Census:
    size = records.height
    census, sides = Census(size), {"left": slice(0, size), "right": slice(size, 2 * size)}
    twice = Lists(pl.concat([records, records], rechunk=True), np.tile(np.arange(size), 2), sides, census)
    for comparison in Comparer(Scene(job, twice)).comparisons:
        if isinstance(comparison, FieldComparison) and comparison.ways:  # some count only when they first measure
            comparison.similarities[comparison.first].measure(np.zeros(1, np.int32), np.zeros(1, np.int32))
    return census


def _names(records: pl.DataFrame, label: str, others: list[str]) -> tuple[Ints, pl.Series]:
    parts = [records.select(text=label).with_row_index("record")]
    for name in others:
        more = records.select(text=pl.col(name).str.split(";")).with_row_index("record")
        parts.append(more.drop_nulls().explode("text"))
    names = pl.concat(parts)
    return names["record"].to_numpy(), names["text"]


def _encoded(
    encoder: Encoder, texts: list[str], known: dict[str, Any], progress: Callable[[str, float], None]
) -> NDArray[np.int8]:
    """A byte for each number is enough to rank by."""
    new = sorted(set(texts) - set(known))
    for start in range(0, len(new), ENCODED_AT_ONCE):
        progress("vectors", start / len(new))
        some = new[start : start + ENCODED_AT_ONCE]
        known |= zip(some, np.rint(encoder.encode(some) * 127).astype(np.int8), strict=True)
    return np.array([known[text] for text in texts], np.int8)
