"""Replaying a file of receipts from the files that it was made from. `replay` is a site command, which calls this."""

from argparse import Namespace
from dataclasses import fields
from pathlib import Path

from arche_site.commands import learning
from arche_site.commands.jobs import progress_line, read_job
from arche_site.commands.keyring import installed_keys
from arche_site.commands.receipts import digest_key
from matching.engine.job import Settings
from matching.receipts.canonical import DECISION
from matching.receipts.checking import Fault, check
from matching.receipts.decisions import Writer
from matching.receipts.files import read_receipts
from matching.receipts.pins import Pins, pack_digest
from matching.receipts.records import Secrecy
from matching.receipts.replays import Decided, Replayed, compare
from packs.errors import InputError
from packs.pack import USUAL, load_pack, pack_names

SETTINGS = [field.name for field in fields(Settings)]


def _read(path: Path) -> tuple[list[Decided], Pins]:
    decided, pins = [], None
    with path.open("rb") as file:
        for line, receipt in read_receipts(file):
            if receipt["format"] == DECISION:
                if (fault := max(check(receipt, {}))) in (Fault.WRONG_ID, Fault.DOES_NOT_FOLLOW, Fault.BAD_SIGNATURE):
                    raise InputError(f"Line {line}: {fault.title}. arche-site verify says more.")
                if receipt["pins"] != (pins := pins or receipt["pins"]):
                    raise InputError(f"Line {line} is from another run than those before it. Replay one at a time.")
                decided.append(Decided.of(receipt))
    if pins is None:
        raise InputError("The file holds no receipt of a decision.")
    return decided, pins


def _secrecy(pins: Pins, arguments: Namespace) -> Secrecy:
    key = digest_key(arguments, installed_keys(arguments)) if pins["digest_key"] else None
    secrecy = Secrecy(set(pins["restricted"]), key)
    if secrecy.key_id != pins["digest_key"]:
        raise InputError(f"The lists were hashed with the digest key {pins['digest_key']}. Give it with --digest-key.")
    return secrecy


def replay_file(path: Path, paths: list[Path], arguments: Namespace) -> Replayed:
    """The pack and the settings that are not given are those of the receipts."""
    try:
        before, pins = _read(path)
        pinned = vars(arguments) | {name: pins["settings"][name] for name in SETTINGS if vars(arguments)[name] is None}
        shipped = (name for name in pack_names() if pack_digest(load_pack(name)) == pins["pack"])
        arguments = Namespace(**pinned | {"pack": arguments.pack or next(shipped, USUAL), "receipts": path})
        arguments.no_learning |= pins["scorer"] is None
        wanted = 2 if pins["right"] else 1
        secrecy = _secrecy(pins, arguments)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except AttributeError, KeyError, TypeError:
        raise InputError(f"{path}: A receipt lacks its records or its pins.") from None
    if len(paths) != wanted:
        raise InputError(f"After {path.name}, give the {'two lists' if wanted == 2 else 'list'} that it was made from.")
    job, lessons, lists = read_job(paths, arguments)
    with progress_line() as progress:
        taught = learning.decide(job, lessons, arguments, progress)
    job, result = taught.run.job, taught.result
    frames = [each.without_row_numbers for each in lists]
    secrecy = Secrecy({*secrecy.marked, *(name for each in lists for name in each.restricted)}, secrecy.key)
    again = Writer.of(job, result.context, frames, secrecy)
    return compare(before, pins, again.write_all(result.pairs, frames), again.pins, is_whole=False)
