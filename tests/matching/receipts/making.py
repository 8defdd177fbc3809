"""Runs and their receipts, for the tests."""

import json

import numpy as np
import polars as pl

from matching.engine.job import Job
from matching.engine.pipeline import run
from matching.receipts.decisions import Writer, as_line
from matching.receipts.records import Secrecy
from packs.lexicon import shipped_lexicon
from packs.pack import load_pack
from tests.matching.engine.lists import frame, place, village

SECRECY = Secrecy(key=bytes(range(32)))
ENDINGS = ["Clinic", "Clinic", "Clinic", "Clinic 1", "Clinic 2", "Clinic Annex", "Clinic North", "Clinic South"]


def job_of(left, right=None, pack="place", **options):
    pack = load_pack(pack)
    return Job(
        pack,
        **{"lexicon": shipped_lexicon(pack)} | options,
        left=frame(left),
        right=right if right is None else frame(right),
    )


def written(job, secrecy=SECRECY):
    """The writer, the lists and the pairs."""
    result, lists = run(job), [each for each in (job.left, job.right) if each is not None]
    return Writer.of(job, result.context, lists, secrecy), lists, result.pairs


def receipts(job, secrecy=SECRECY):
    writer, lists, pairs = written(job, secrecy)
    return [json.loads(as_line(*each)) for each in writer.write_all(pairs, lists)]


def crowded(seed, size=150):
    """Places with so few names that they compete, repeat and conflict in every way."""
    rng = np.random.default_rng(seed)

    def record():
        n = int(rng.integers(size // 3))
        name = (
            f"{village(n)} {rng.choice(ENDINGS)}{' (closed)' * (rng.random() < 0.03)}" if n % 9 else "General Hospital"
        )
        return place(
            name,
            n * 3 + rng.choice([0, 0, 0, 0.2, 2, 6, 14]) if rng.random() < 0.8 else None,
            admin2=f"District {'ABCDEF'[(n + (rng.random() < 0.05)) % 6]}",
            code=f"F{n + 1000 * (rng.random() < 0.2):05}" if rng.random() < 0.3 else None,
            phone=f"0803555{n:04}" if rng.random() < 0.2 else None,
        )

    return frame([record() for _ in range(size)])


def garbled(pack, seed, size=60):
    """Records of any pack, from few words."""
    rng, fields = np.random.default_rng(seed), load_pack(pack).fields

    def value(field, n):
        n += rng.random() < 0.15
        if field.kind in ("code", "phone") or "date" in field.name:
            return str(19700101 + 10_000 * n)
        return f"{n % 7 + 1} {village(n)} {village(n + 500 + (rng.random() < 0.3))}"

    kept = [field for field in fields if field.kind not in ("latitude", "longitude", "dropped_point")]
    rows = [
        {field.name: value(field, n) if field.required or rng.random() < 0.6 else None for field in kept}
        for n in rng.integers(size // 2, size=size).tolist()
    ]
    return frame(pl.DataFrame(rows, schema={field.name: pl.String for field in kept}).to_dicts())
