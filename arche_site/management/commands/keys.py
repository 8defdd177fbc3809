import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from arche_site.audit.log import record
from arche_site.installation import require_ready
from matching.receipts.signatures import key_set
from packs.errors import InputError
from review.receipts import keys


class Command(BaseCommand):
    help = "List, rotate and revoke the keys that sign receipts."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", metavar="ACTION", help="without one, the keys are listed")
        actions.add_parser("public", help="print the public keys, for verify --key")
        actions.add_parser("rotate", help="sign with a new key; what the old one signed still verifies")
        revoke = actions.add_parser("revoke", help="distrust all that a key has signed")
        revoke.add_argument("key", metavar="KEY")
        digests = actions.add_parser("digest-key", help="save the secret key of withheld values, for --digest-key")
        digests.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, action: str | None, **options: Any) -> None:
        require_ready()
        try:
            if action == "public":
                return self.stdout.write(json.dumps(key_set(keys.public_keys()), indent=2))
            if action == "digest-key":
                return self._save_digest_key(options["file"])
            if action == "rotate":
                keys.rotate()
            if action == "revoke":
                keys.revoke(options["key"])
        except InputError as error:
            raise CommandError(error) from None
        for key in keys.signing_keys():
            self.stdout.write(f"{key}  {key.status:8} made {key.created_at:%Y-%m-%d}")
        return None

    def _save_digest_key(self, path: Path) -> None:
        secret = keys.digest_key()
        try:
            path.touch(mode=0o600, exist_ok=False)
            path.write_text(f"{secret.hex()}\n")
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}") from None
        record("Digest key saved to a file")
        self.stdout.write(f"Wrote {path}. Whoever has it can try out guesses at withheld values, so keep it secret.")
