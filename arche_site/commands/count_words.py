import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from arche_site.commands.jobs import check_output
from arche_site.commands.reading import add_reader_options, read_list
from matching.engine.rarity import Counts, count_words
from packs.counts import write_counts
from packs.pack import pack_named


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("lists", type=Path, nargs="+", metavar="LIST")
    parser.add_argument(
        "--out", type=Path, required=True, metavar="COUNTS.parquet", help="for --counts of link or dedupe"
    )
    add_reader_options(parser)


def run(arguments: Namespace) -> None:
    check_output(arguments.out, *arguments.lists)
    pack = pack_named(arguments.pack)
    counts = count_words(read_list(path, pack, arguments)[pack.label] for path in arguments.lists)
    write_counts(counts, arguments.out)
    found = f"Words counted: {Counts(counts).words:,}. Distinct words and phrases: {counts.height:,}."
    print(f"Wrote {arguments.out}. {found}", file=sys.stderr)
