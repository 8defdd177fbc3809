from argparse import ArgumentParser, Namespace
from pathlib import Path

from arche_site.commands.jobs import add_engine_options, add_output_options, decide_to_file
from arche_site.commands.reading import add_reader_options


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("list", type=Path, metavar="LIST")
    add_output_options(parser)
    add_engine_options(parser)
    add_reader_options(parser)


def run(arguments: Namespace) -> None:
    decide_to_file([arguments.list], arguments)
