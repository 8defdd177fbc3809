"""A person's draft of a lexicon: editing it, settling its clashes, and publishing it."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from django.db import transaction
from django.db.models import QuerySet

from arche_site.accounts.models import User
from packs import versions
from packs.changes import Change, applied, faults_after, in_order
from packs.entries import Entry
from packs.errors import InputError
from packs.faults import Fault
from packs.lexicon import Lexicon as Content
from packs.models import Lexicon, LexiconVersion
from review.lexicons.models import Edit


@dataclass(frozen=True)
class Draft:
    newest: LexiconVersion
    author: User
    edits: list[Change]  # each from the entry as the author found it

    @property
    def lexicon(self) -> Lexicon:
        return self.newest.lexicon

    @cached_property
    def changes(self) -> list[Change]:
        """From the newest version. An edit that a colleague has published too is no longer one."""
        published = self.newest.content.by_key
        return [Change(published.get(e.key), e.after) for e in self.edits if published.get(e.key) != e.after]

    @cached_property
    def content(self) -> Content:
        return applied(self.newest.content, self.changes) if self.changes else self.newest.content

    @cached_property
    def clashes(self) -> list[Change]:
        return [edit for edit in self.edits if edit.clashes_with(self.newest.content)]

    @cached_property
    def faults(self) -> list[Fault]:
        """Each edit was sound when it was made, but a colleague's version may have closed a loop with it."""
        return faults_after(self.newest.content, self.changes) if self.changes else []

    @property
    def is_ready(self) -> bool:
        return bool(self.changes) and not self.clashes and not self.faults

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr([edit.after or edit.key for edit in self.edits]).encode()).hexdigest()

    def check(self, changes: list[Change]) -> None:
        if faults := faults_after(self.content, changes):
            raise InputError(faults[0].reason)


def edits_of(lexicon: Lexicon, author: User) -> QuerySet[Edit]:
    return Edit.objects.filter(lexicon=lexicon, author=author)


def draft_of(newest: LexiconVersion, author: User) -> Draft:
    edits = [edit.change for edit in edits_of(newest.lexicon, author)]
    return Draft(newest, author, sorted(edits, key=lambda edit: in_order(edit.entry)))


def replacing(content: Content, old: Entry | None, new: Entry) -> list[Change]:
    """What it takes to put `new` in the place of `old`. An entry for another token is added, and `old` stays."""
    if old and old.phrases[0] != new.phrases[0] and old.key != new.key:
        old = None
    if old and old.key == new.key:
        return [Change(old, new)]
    if taken := content.by_key.get(new.key):
        if sorted(taken.phrases) == sorted(new.phrases):
            raise InputError(f"This is a duplicate: {taken} already.")
        raise InputError(f"{taken} already. Change that entry instead.")
    return [Change(old, None), Change(None, new)] if old else [Change(None, new)]


@transaction.atomic
def stage(lexicon: Lexicon, author: User, changes: list[Change]) -> None:
    """Each change is from the entry that its author saw, so that one made on an old page still shows as a clash."""
    draft = draft_of(lexicon.lock(), author)
    draft.check(changes)
    published = draft.newest.content.by_key
    pending = {edit.key: edit.before for edit in draft.edits if published.get(edit.key) != edit.after}
    drop(lexicon, author, [change.key for change in changes])
    edits = [Change(pending.get(change.key, change.before), change.after) for change in changes]
    Edit.objects.bulk_create(
        Edit(lexicon=lexicon, author=author, key=edit.key, before=_row(edit.before), after=_row(edit.after))
        for edit in edits
        if edit.before != edit.after != published.get(edit.key)
    )


def _row(entry: Entry | None) -> list[str] | None:
    return entry.as_row() if entry else None


def drop(lexicon: Lexicon, author: User, keys: Collection[str]) -> None:
    unwanted = set(keys)
    edits = edits_of(lexicon, author)
    edits.filter(pk__in=[pk for pk, key in edits.values_list("pk", "key") if key in unwanted]).delete()


def overrule(seen: LexiconVersion, author: User, key: str) -> None:
    """Settle a clash for the draft, against the entry as it stands in `seen`."""
    edit = edits_of(seen.lexicon, author).filter(key=key).first()
    if edit and (theirs := seen.content.by_key.get(key)) != edit.change.after:
        edit.before = _row(theirs)
        edit.save()


@transaction.atomic
def publish(lexicon: Lexicon, author: User, message: str, fingerprint: str) -> LexiconVersion:
    draft = draft_of(lexicon.lock(), author)
    if not draft.changes:
        raise InputError("Your draft has no changes.")
    if draft.fingerprint != fingerprint:
        raise InputError("Your draft has changed since you opened this page. Look at it again.")
    if draft.clashes:
        raise InputError(f"A colleague has changed “{draft.clashes[0].entry.token}” too. Settle that clash first.")
    version = versions.publish(draft.newest, draft.changes, author, message)
    edits_of(lexicon, author).delete()
    return version
