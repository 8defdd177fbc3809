"""Whole-process time and peak memory of `link` on generated lists, and on lists built to make it blow up.

uv run python -m tests.benchmarks.scale [SIZE...]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import polars as pl

CROWD = 50_000
CROWDS = {
    "one name": {"name": pl.lit("Gyaranya Health Post")},
    "one point": {"latitude": pl.lit(9.05), "longitude": pl.lit(7.49)},
    "one name, one point, one ward": {"name": pl.lit("Gyaranya Health Post"), "type": pl.lit("Health Post")}
    | dict.fromkeys(["admin1", "admin2", "admin3"], pl.lit("Tofa"))
    | {"latitude": pl.lit(9.05), "longitude": pl.lit(7.49)},
}


def command(*arguments):
    """Seconds, and gigabytes at the peak (Linux counts kilobytes)."""
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "arche_site", *map(str, arguments)], stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e9


def report(title, *arguments):
    seconds, gigabytes = command(*arguments)
    print(f"| {title} | {seconds:.1f} s | {gigabytes:.1f} GB |", flush=True)


def main(sizes):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        lists, out = (folder / "left.csv", folder / "right.csv"), ("--out", folder / "pairs.csv")
        for size in sizes:
            command("generate", "--size", size, "--out", folder, "--force")
            report(f"{size:,} x {size:,}", "link", *lists, *out)
        for title, columns in CROWDS.items():
            command("generate", "--size", CROWD, "--out", folder, "--force")
            for path in lists:
                pl.read_csv(path, infer_schema=False).with_columns(**columns).write_csv(path)
            report(f"{CROWD:,} x {CROWD:,}, {title}", "link", *lists, *out)
        report(f"{CROWD:,} in one list, {title}", "dedupe", lists[0], *out)


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [10_000, 100_000, 1_000_000])
