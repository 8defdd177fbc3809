"""Every way in which a lexicon gains a version: publishing, reverting, forking, and taking a newer release."""

from dataclasses import dataclass

from django.db import IntegrityError, transaction

from arche_site.accounts.models import User
from packs.changes import Change, applied, changes_between, faults_after, fitting
from packs.errors import InputError
from packs.lexicon import Lexicon as Content
from packs.lexicon import shipped_lexicon
from packs.models import Lexicon, LexiconVersion, parsed
from packs.pack import load_pack


def publish(
    newest: LexiconVersion, changes: list[Change], author: User, message: str, base: str = ""
) -> LexiconVersion:
    """The version that follows `newest`, which the caller has from `Lexicon.lock`."""
    if faults := faults_after(newest.content, changes):
        raise InputError(faults[0].reason)
    content = applied(newest.content, changes)
    return newest.lexicon.versions.create(
        number=newest.number + 1,
        text=content.to_yaml(),
        digest=content.digest,
        base=base or newest.base,
        changed=[change.key for change in changes],
        inherited=newest.changed_in,
        message=message,
        author=author,
    )


def unless_overtaken(lexicon: Lexicon, seen: int) -> LexiconVersion:
    newest = lexicon.lock()
    if newest.number != seen:
        raise InputError(f"{newest.author} has published version {newest.number} meanwhile. Look at the changes again.")
    return newest


@transaction.atomic
def revert(target: LexiconVersion, author: User, seen: int) -> LexiconVersion:
    """`seen` is the number of the version that the person took for the newest."""
    newest = unless_overtaken(target.lexicon, seen)
    if not (changes := changes_between(newest.content, target.content)):
        raise InputError(f"The newest version has the same entries as version {target.number}.")
    return publish(newest, changes, author, f"Revert to version {target.number}", target.base)


def fork(origin: LexiconVersion, name: str, author: User) -> Lexicon:
    try:
        with transaction.atomic():
            lexicon = Lexicon.objects.create(pack=origin.lexicon.pack, name=name)
            lexicon.versions.create(
                number=1,
                text=origin.text,
                digest=origin.digest,
                base=origin.base,
                inherited=origin.changed_in,
                message=f"Forked from {origin}",
                author=author,
            )
    except IntegrityError:
        raise InputError("A lexicon has this name. Choose another.") from None
    return lexicon


@dataclass(frozen=True)
class Release:
    """What the installed release ships beyond the one that a version builds on."""

    shipped: Content
    offered: list[Change]
    left_out: list[tuple[Change, str]]  # as they would overrule a local entry


def release_for(version: LexiconVersion) -> Release:
    shipped = shipped_lexicon(load_pack(version.lexicon.pack))
    news = changes_between(parsed(version.base), shipped)
    return Release(shipped, *(fitting(version.content, news) if news else ([], [])))


@transaction.atomic
def accept_release(lexicon: Lexicon, declined: set[str], author: User, seen: int) -> LexiconVersion:
    """The changes whose keys are `declined` are not offered again."""
    newest = unless_overtaken(lexicon, seen)
    release = release_for(newest)
    if not release.offered:
        raise InputError("This release has nothing new for this lexicon.")
    taken = [change for change in release.offered if change.key not in declined]
    message = f"Take {len(taken)} of {len(release.offered)} changes from a newer shipped lexicon"
    return publish(newest, taken, author, message, release.shipped.to_yaml())
