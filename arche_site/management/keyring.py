"""The installation's keys, for the commands that otherwise run without Django."""

import os

import django
from django.core.management.base import CommandError
from django.db import connection

from arche_site.commands.keyring import Keyring
from packs.errors import InputError


def open_keyring() -> Keyring | None:
    """None for a database that was never used."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "arche_site.settings")
    django.setup(set_prefix=False)
    from arche_site.installation import in_words, require_ready
    from review.receipts import keys

    try:
        with in_words():
            if not connection.introspection.table_names():
                return None
        require_ready()
    except CommandError as error:
        raise InputError(f"{error} To go on without this machine's installation, give --standalone.") from None
    return Keyring(keys.signer, keys.digest_key, keys.public_keys)
