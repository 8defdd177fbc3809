"""The keys of this machine's installation, if it has one."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import dataclass

from arche_site import home
from matching.receipts.signatures import PublicKey, Signer


@dataclass(frozen=True)
class Keyring:
    signer: Callable[[], Signer]
    digest_key: Callable[[], bytes]
    public_keys: Callable[[], list[PublicKey]]


def installed_keys(arguments: Namespace) -> Keyring | None:
    if arguments.standalone or not home.is_installed():
        return None
    from arche_site.management.keyring import open_keyring  # it starts Django

    return open_keyring()
