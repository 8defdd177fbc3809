"""arche-site generate: write two made-up lists and their true pairs."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from matching.spreadsheet import write_csv
from matching.synthetic import generate
from packs.errors import InputError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--size", type=int, default=1500, metavar="N", help="records in each list (default: 1500)")
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="the same seed gives the same lists")
    parser.add_argument("--overlap", type=float, default=0.7, help="the share with a counterpart (default: 0.7)")
    parser.add_argument("--out", type=Path, required=True, metavar="FOLDER", help="for left.csv, right.csv, truth.csv")
    parser.add_argument("--force", action="store_true", help="replace those files if they exist")


def run(arguments: Namespace) -> None:
    paths = [arguments.out / name for name in ("left.csv", "right.csv", "truth.csv")]
    if not arguments.force and (taken := [path for path in paths if path.exists()]):
        raise InputError(f"{taken[0]} exists. Choose another folder, or replace it with --force.")
    generated = generate(arguments.size, arguments.seed, arguments.overlap)
    arguments.out.mkdir(parents=True, exist_ok=True)
    for table, path in zip(generated, paths, strict=True):
        write_csv(table, path)
    pairs = generated.truth.height
    print(
        f"Wrote two lists of {arguments.size:,} records and {pairs:,} true pairs to {arguments.out}.", file=sys.stderr
    )
