"""The keys of this machine's installation, if it has one."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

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
    # By name, because it starts Django, which these commands need for nothing else.
    keyring: Keyring | None = import_module("arche_site.management.keyring").open_keyring()
    return keyring
