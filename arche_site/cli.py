"""The arche-site command. Commands that work on files run without Django; the rest are Django's."""

import argparse
import os
import sys
from importlib import import_module

from packs.errors import InputError

FILE_COMMANDS = {
    "link": "find the records that two lists share",
    "dedupe": "find the duplicates in one list",
    "inspect": "show how a file is read, one JSON object a record",
    "evaluate": "score the engine on lists whose true pairs you know",
    "verify": "check receipts and their signatures, offline",
    "count-words": "build word and phrase counts from your own lists",
    "generate": "write two made-up lists and their true pairs",
}
SITE_COMMANDS = {
    "serve": "run the web application and its worker",
    "worker": "run background tasks",
    "find": "look for a name or free text in a stored list, or among the entities",
    "replay": "run pinned inputs again, and say whether the result is identical",
    "keys": "list, rotate and revoke the keys that sign receipts",
    "backup": "save the data and the keys to one file",
    "restore": "fill an empty installation from a backup",
    "prune": "delete the pairs of old runs",
}


def usage() -> str:
    lines = [f"  {name:13}{summary}" for name, summary in (SITE_COMMANDS | FILE_COMMANDS).items()]
    closing = "arche-site COMMAND --help describes a command, and arche-site help lists Django's own."
    return "\n".join(["usage: arche-site COMMAND [OPTIONS]", "", *lines, "", closing])


def run_file_command(name: str, arguments: list[str]) -> int:
    command = import_module(f"arche_site.commands.{name.replace('-', '_')}")
    parser = argparse.ArgumentParser(prog=f"arche-site {name}", description=FILE_COMMANDS[name])
    command.configure(parser)
    try:
        command.run(parser.parse_args(arguments))
    except BrokenPipeError:
        # The reader, such as head, has seen enough. Python would complain again as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except InputError as error:
        print(f"arche-site {name}: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        print(f"arche-site {name}: {cause}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def main(argv: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else argv
    if not arguments or arguments[0] in ("-h", "--help"):
        print(usage())
        return 0
    if arguments[0] in FILE_COMMANDS:
        return run_file_command(arguments[0], arguments[1:])

    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "arche_site.settings")
    execute_from_command_line(["arche-site", *arguments])
    return 0
