"""The receipts that link and dedupe write."""

from argparse import Namespace
from pathlib import Path

import polars as pl

from arche_site.commands.keyring import Keyring, installed_keys
from arche_site.commands.reading import Listed
from matching.engine.job import Job, Result
from matching.receipts.decisions import Writer, as_line
from matching.receipts.records import Secrecy
from matching.receipts.signatures import read_digest_key


def digest_key(arguments: Namespace, keyring: Keyring | None) -> bytes | None:
    if arguments.digest_key:
        return read_digest_key(arguments.digest_key.read_bytes())
    return keyring.digest_key() if keyring else None


class ReceiptsFile:
    """It takes the keys first, so that a run is not wasted for want of them."""

    def __init__(self, arguments: Namespace) -> None:
        keyring = installed_keys(arguments)
        self.path: Path = arguments.receipts
        self.signer = keyring.signer() if keyring else None
        self.key = digest_key(arguments, keyring)
        self.summary = ""

    def write(self, job: Job, lists: list[Listed], result: Result) -> pl.Series:
        """Gives each pair's id."""
        secrecy = Secrecy({name for each in lists for name in each.restricted}, self.key)
        frames = [each.without_row_numbers for each in lists]
        writer, ids = Writer.of(job, result.context, frames, secrecy), []
        with self.path.open("w", encoding="utf-8", newline="\n") as file:
            for name, body in writer.write_all(result.pairs, frames):
                file.write(as_line(name, body, self.signer.signature(name) if self.signer else None))
                ids.append(name)
        signed = f"signed with the key {self.signer.public.id}" if self.signer else "not signed"
        self.summary = f"Wrote {self.path}. Receipts: {len(ids):,}, {signed}."
        if restricted := ", ".join(writer.pins["restricted"]):
            how = "As keyed digests" if self.key else "Withheld, and without digests for want of --digest-key"
            self.summary += f" {how}: {restricted}."
        return pl.Series("decision_id", ids, pl.String)
