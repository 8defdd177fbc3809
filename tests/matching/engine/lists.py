"""Small lists for the engine's tests."""

import zlib

import numpy as np
import polars as pl

from matching.engine.explain import explain
from matching.engine.job import Job
from matching.engine.pipeline import run
from packs.lexicon import shipped_lexicon
from packs.pack import load_pack

PACK = load_pack("place")
LEXICON = shipped_lexicon(PACK)
KM = 1 / 111.195  # in degrees of latitude


class FakeEncoder:
    """Words are unrelated, but for a few that mean the same."""

    digest = "fake"
    same = {"physician": "doctor", "infant": "baby", "bracken": "ferns", "weighing": "scales"}

    def encode(self, texts):
        vectors = np.zeros((len(texts), 256), np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            for word in text.lower().split() or [""]:
                vector += np.random.default_rng(zlib.crc32(self.same.get(word, word).encode())).normal(size=256)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def place(name, km=None, **fields):
    """A record, `km` north of a fixed point."""
    point = {} if km is None else {"latitude": 10.5 + km * KM, "longitude": 7.4}
    return {"name": name, **point, **fields}


def frame(records):
    if isinstance(records, pl.DataFrame):
        return records
    table = pl.DataFrame(records, infer_schema_length=None) if records else pl.DataFrame(schema={"name": pl.String})
    return table if "id" in table else table.with_columns(id=pl.int_range(1, pl.len() + 1).cast(pl.String))


def link(left, right=None, lexicon=LEXICON, **options):
    return run(Job(PACK, lexicon, frame(left), None if right is None else frame(right), **options))


def decided(result, decision):
    return set(result.pairs.filter(decision=decision).select("left", "right").rows())


def pair(result, left=0, right=0):
    """The pair's row, or a refusal if the engine did not keep it."""
    rows = result.pairs.filter(left=left, right=right).to_dicts()
    return rows[0] if rows else {"decision": "no_match", "reason": None, "evidence": {}}


def explained(left, right, result=None, at=(0, 0)):
    result = result or link([left], [right])
    row = pair(result, *at)
    return explain(PACK, LEXICON, result.context, left, right, row["reason"], row["evidence"])


def sentences(explanation):
    return {line.factor: line.sentence for line in explanation.lines}


def village(n):
    """A different rare word for each number."""
    syllables = ["zak", "wum", "bef", "kroj", "tiv", "plog", "nuz", "shep", "gid", "fyar", "dob", "mex"]
    return "".join(syllables[(n // 12**k + n * k * 5) % 12] for k in range(4)).title()
