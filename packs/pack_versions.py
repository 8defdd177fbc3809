"""Every way in which a pack of one's own gains a version: copying or importing, editing and reverting."""

from collections.abc import Callable
from typing import Any

from django.db import IntegrityError, transaction

from arche_site.accounts.models import User
from arche_site.audit.log import record
from packs.errors import InputError
from packs.merging import merged
from packs.models import PackVersion, StoredPack
from packs.pack import Pack, load_pack, pack_names, parse_pack
from packs.pack_text import data_of, text_of

LONGEST_TITLE = 100
RESERVED = ("subject", "fingerprint", "records", "attention")  # columns that the site sets beside the fields
TAKEN = "Another pack has this title. Choose another."


class Overtaken(InputError):
    """Someone saved a version meanwhile that cannot be joined with this one unseen. `text` has both."""

    def __init__(self, newest: PackVersion, text: str, why: str) -> None:
        super().__init__(f"{newest.author} has saved version {newest.number} meanwhile, and {why}")
        self.newest, self.text = newest, text


def checked(text: str, kind: str = "") -> Pack:
    """A pack that the site can keep, which must be of this kind if one is given."""
    pack = parse_pack("", text)
    if kind and pack.based_on != kind:
        raise InputError(f"This pack must stay based_on: {kind}, whose lexicons and entities it shares.")
    if not pack.based_on:
        raise InputError(f"The pack needs based_on, to have a lexicon: one of {', '.join(pack_names())}.")
    if pack.label in pack.number_fields:
        raise InputError("The label must be a field of text.")
    if [len(pack.fields_of(kind)) for kind in ("latitude", "longitude")] not in ([0, 0], [1, 1]):
        raise InputError("A pack has one latitude and one longitude, or neither.")
    for name in (field.name for field in pack.fields if field.name in RESERVED):
        raise InputError(f"The field {name!r} needs another name, as the site uses that one. Its label can stay.")
    if len(pack.title) > LONGEST_TITLE:
        raise InputError(f"A title has at most {LONGEST_TITLE} characters.")
    return pack


def _save_as(stored: StoredPack, title: str) -> None:
    if title.casefold() in (load_pack(name).title.casefold() for name in pack_names()):
        raise InputError(TAKEN)
    stored.title = title
    try:
        with transaction.atomic():
            stored.save()
    except IntegrityError:
        raise InputError(TAKEN) from None


def retitled(text: str, title: str) -> str:
    data: dict[str, Any] = data_of(text)
    return text if data["title"] == title else text_of(data | {"title": title})


@transaction.atomic
def create(text: str, author: User, message: str) -> StoredPack:
    pack = checked(text)
    stored = StoredPack(kind=pack.based_on)
    _save_as(stored, pack.title)
    stored.versions.create(number=1, text=text, message=message, author=author)
    record("Pack created", stored, by=author)
    return stored


@transaction.atomic
def publish(seen: PackVersion, text: str, author: User, message: str, vet: Callable[[Pack], None]) -> PackVersion:
    """`text` is `seen` as the author changed it. What others saved since is kept. `vet` may refuse the result."""
    stored = seen.pack
    if stored.is_shipped:
        raise InputError("A shipped pack changes only with a release. Copy it.")
    pack, newest = checked(text, stored.kind), stored.lock()
    if newest != seen:
        data, clashes = merged(data_of(seen.text), data_of(text), data_of(newest.text))
        text = text_of(data)
        if clashes:
            raise Overtaken(newest, text, f"you both changed {'; '.join(clashes)}.")
        try:
            pack = checked(text, stored.kind)
        except InputError as error:
            raise Overtaken(newest, text, f"the two do not fit together.\n{error}") from None
    if text == newest.text:
        raise InputError(f"Nothing differs from version {newest.number}.")
    vet(pack)
    _save_as(stored, pack.title)
    record("Pack changed", f"{stored}, version {newest.number + 1}: {message}", by=author)
    return stored.versions.create(number=newest.number + 1, text=text, message=message, author=author)


@transaction.atomic
def revert(target: PackVersion, author: User, seen: int | None, vet: Callable[[Pack], None]) -> PackVersion:
    """`seen` is the number of the version that the person took for the newest."""
    newest = target.pack.lock()
    if newest.number != seen:
        raise InputError(f"{newest.author} has saved version {newest.number} meanwhile. Look at the changes again.")
    return publish(newest, target.text, author, f"Revert to version {target.number}", vet)
