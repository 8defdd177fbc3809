from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

from arche_site.commands.keyring import installed_keys
from matching.receipts.canonical import CROSSWALK, Receipt
from matching.receipts.checking import Fault, Outcome, check_all, trust
from matching.receipts.files import read_receipts
from matching.receipts.signatures import PublicKey, read_keys
from packs.errors import InputError

OTHER_LINKS = 8
LINKS_SHOWN = 20


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="one receipt, or one a line")
    trusted = "public keys that you trust; may be repeated (default: those of this machine's installation)"
    parser.add_argument("--key", type=Path, action="append", default=[], metavar="FILE", help=trusted)
    parser.add_argument("--standalone", action="store_true", help="trust no key of this machine's installation")
    parser.add_argument("--allow-unsigned", action="store_true", help="a receipt without a signature is no fault")
    table = "a table with left_id and right_id, which must have exactly the links of the crosswalk in FILE"
    parser.add_argument("--crosswalk", type=Path, metavar="TABLE", help=table)
    statuses = "; ".join(f"{fault.value}, {fault.title.lower()}" for fault in Fault)
    parser.epilog = (
        f"Exit status, the gravest counting: 0, sound; 1, unreadable; {statuses}; {OTHER_LINKS}, other links."
    )


def _trusted(arguments: Namespace) -> Iterator[PublicKey]:
    for path in arguments.key:
        try:
            yield from read_keys(path.read_bytes())
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
    if not arguments.key and (keyring := installed_keys(arguments)):
        yield from keyring.public_keys()


def _noting(receipts: Iterable[tuple[int, Receipt]], crosswalks: list[Receipt]) -> Iterator[tuple[int, Receipt]]:
    for line, receipt in receipts:
        crosswalks += [receipt] * (receipt["format"] == CROSSWALK)
        yield line, receipt


def _has_other_links(path: Path, crosswalks: list[Receipt]) -> bool:
    from arche_site.commands.jobs import read_answers
    from packs.pack import USUAL, load_pack

    if len(crosswalks) != 1:
        raise InputError(f"--crosswalk needs a file with one signed crosswalk, and this has {len(crosswalks)}.")
    try:
        signed = {(link["left_id"], link["right_id"]) for link in crosswalks[0]["links"]}
    except KeyError, TypeError:
        raise InputError("The crosswalk's links cannot be read.") from None
    cells = read_answers(path, load_pack(USUAL), lambda cells: cells)
    if not {"left_id", "right_id"} <= set(cells.columns):
        raise InputError(f"{path}: The columns left_id and right_id are needed.")
    rows = set(cells.select("left_id", "right_id").rows())
    for words, links in (("that were not signed", rows - signed), ("that were signed, and are missing", signed - rows)):
        if links:
            shown = ", ".join(sorted(f"{left!r} = {right!r}" for left, right in links)[:LINKS_SHOWN])
            print(f"{path.name}: links {words}: {len(links):,}. {shown}")
    if rows == signed:
        print(f"{path.name} has exactly the links of the crosswalk.")
    return rows != signed


def _report(outcome: Outcome) -> None:
    for line, fault, cause in outcome.particulars:
        print(f"Line {line}: {fault.title}. {cause}")
    print(f"Checked {outcome.content}.")
    for key, count in outcome.signers.items():
        print(f"Sound, and signed with the trusted key {key}: {count:,}.")
    for fault, count in outcome.tally:
        print(f"{fault.title}: {count:,}.")
    if outcome.gravest == Fault.UNSIGNED:
        print("Each id matches its evidence, and each decision follows from it. Only a signature shows who made them.")
    if outcome.gravest == Fault.UNTRUSTED_KEY:
        print("Get the published keys from the installation that signed, never from the sender, and give --key FILE.")


def run(arguments: Namespace) -> None:
    trusted = trust(_trusted(arguments))
    crosswalks: list[Receipt] = []
    with arguments.file.open("rb") as file:
        try:
            outcome = check_all(_noting(read_receipts(file), crosswalks), trusted)
        except InputError as error:
            raise InputError(f"{arguments.file}: {error}") from None
    # A checker who has keys expects signatures: else a forger need only remove one.
    excused = Fault.UNSIGNED if arguments.allow_unsigned or not (trusted or arguments.key) else None
    _report(outcome)
    if outcome.gravest not in (None, excused):
        raise SystemExit(outcome.gravest)
    if arguments.crosswalk and _has_other_links(arguments.crosswalk, crosswalks):
        raise SystemExit(OTHER_LINKS)
