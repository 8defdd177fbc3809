from datetime import datetime
from typing import Annotated, Any, Literal

from django.db import transaction
from django.shortcuts import get_object_or_404
from ninja import Query
from pydantic import BaseModel

from arche_site.accounts.access import Request
from arche_site.accounts.models import Role
from packs import entries, models, versions
from packs.changes import Change as Difference
from packs.changes import applied, changes_between
from packs.pack import load_pack, pack_names
from review.api.errors import Refusal, conflicts, require_valid
from review.api.operations import Operations
from review.api.paging import USUAL, Cursor, Limit, Page, paged, sliced
from review.api.schemas import Given, Id, about
from review.lexicons.forms import EntryForm, PublishForm
from review.lexicons.lookup import version_of

MOST_CHANGES = 1_000

operation = Operations("Lexicons")


class Lexicon(BaseModel):
    id: int
    name: str
    pack: str
    newest: int = about("The number of the version that a run takes.")


class Version(BaseModel):
    lexicon: int
    number: int
    digest: str = about("SHA-256 of its entries.")
    message: str
    author: str | None = about("Null for one that was shipped.")
    created_at: datetime


class VersionWithText(Version):
    text: str = about("The whole lexicon, as YAML.")


class NewEntry(Given):
    section: str = about(f"One of {', '.join(entries.SECTIONS)}.")
    token: str = about("The word or phrase.")
    value: str = about("What it stands for or is the same as. Separate an abbreviation's meanings by semicolons.", "")
    kind: str = about(f"Of a qualifier: {', '.join(entries.QUALIFIER_KINDS)}.", "")
    note: str = ""


class Entry(BaseModel):
    key: str = about("It stays the same while the entry is changed.")
    section: str
    token: str
    value: str
    kind: str
    note: str
    meaning: str = about("The entry in words.")


class Change(BaseModel):
    key: str
    change: Literal["added", "changed", "removed"]
    before: Entry | None
    after: Entry | None


class NewVersion(Given):
    based_on: Id = about("The number of the newest version. If another has been published since, this is refused.")
    message: str = about("What changes, and why.")
    put: list[NewEntry] = about("Each is added, or replaces the entry with its key.", [], max_length=MOST_CHANGES)
    remove: list[str] = about("The keys of entries.", [], max_length=MOST_CHANGES)


def _version_of(version: models.LexiconVersion) -> dict[str, Any]:
    plain = {name: getattr(version, name) for name in ("number", "digest", "message", "created_at")}
    return plain | {"lexicon": version.lexicon_id, "author": version.author.username if version.author else None}


def _entry_of(entry: entries.Entry) -> Entry:
    return Entry(**{"value": "", "kind": ""} | EntryForm.cells_of(entry), key=entry.key, meaning=str(entry))


def _edits(body: NewVersion, newest: models.LexiconVersion) -> list[Difference]:
    known, sections = newest.content.by_key, entries.sections_for(load_pack(newest.lexicon.pack))
    if unknown := [key for key in body.remove if key not in known]:
        raise Refusal.of_fields({"remove": f"No entry has the key {unknown[0][:100]!r}."})
    edits = {key: Difference(known[key], None) for key in body.remove}
    for index, given in enumerate(body.put):
        if given.section not in sections:
            raise Refusal.of_fields({f"put.{index}.section": f"It is one of {', '.join(sections)}."})
        form = EntryForm(given.model_dump() | {"seen": newest.number})
        require_valid(form, within=f"put.{index}.")
        if (entry := form.entry()).key in edits:
            raise Refusal.of_fields({f"put.{index}": f"“{entry.token}” is changed twice."})
        edits[entry.key] = Difference(known.get(entry.key), entry)
    return list(edits.values())


@operation("GET /lexicons")
def list_lexicons(request: Request, cursor: Cursor = None, limit: Limit = USUAL) -> Page[Lexicon]:
    """The vocabularies that names are read with."""
    for name in pack_names():
        models.Lexicon.shipped(load_pack(name))
    found, following = paged(models.Lexicon.objects.all(), cursor, limit)
    items = [Lexicon(id=each.pk, name=each.name, pack=each.pack, newest=each.newest().number) for each in found]
    return Page[Lexicon](items=items, next_cursor=following)


@operation("GET /lexicons/{id:lexicon_id}/versions")
def list_lexicon_versions(
    request: Request, lexicon_id: int, cursor: Cursor = None, limit: Limit = USUAL
) -> Page[Version]:
    """A lexicon's history, the oldest first."""
    history = get_object_or_404(models.Lexicon, pk=lexicon_id).versions.select_related("author")
    found, following = paged(history.defer("text", "base", "inherited"), cursor, limit, "number")
    return Page[Version](items=[Version(**_version_of(each)) for each in found], next_cursor=following)


@operation("POST /lexicons/{id:lexicon_id}/versions", Role.ANALYST, response={201: Version})
def publish_lexicon_version(request: Request, lexicon_id: int, body: NewVersion) -> Version:
    """Publish changes as the next version.

    Later runs take it. Your draft on the pages is left as it is.
    """
    form = PublishForm({"message": body.message})
    del form.fields["fingerprint"]
    require_valid(form)
    lexicon = get_object_or_404(models.Lexicon, pk=lexicon_id)
    if not 0 < body.based_on <= lexicon.newest().number:
        raise Refusal.of_fields({"based_on": "The lexicon has no such version."})
    with transaction.atomic():
        with conflicts():
            newest = versions.unless_overtaken(lexicon, body.based_on)
        if not (changes := changes_between(newest.content, applied(newest.content, _edits(body, newest)))):
            raise Refusal("invalid", "This would change nothing.")
        return Version(**_version_of(versions.publish(newest, changes, request.user, form.cleaned_data["message"])))


@operation("GET /lexicons/{id:lexicon_id}/versions/{id:number}")
def get_lexicon_version(request: Request, lexicon_id: int, number: int) -> VersionWithText:
    """A version, which never changes."""
    version = version_of(lexicon_id, number)
    return VersionWithText(**_version_of(version), text=version.text)


@operation("GET /lexicons/{id:lexicon_id}/versions/{id:number}/entries")
def list_lexicon_entries(
    request: Request, lexicon_id: int, number: int, cursor: Cursor = None, limit: Limit = USUAL
) -> Page[Entry]:
    """A version's entries."""
    found, following = sliced(version_of(lexicon_id, number).content.entries, cursor, limit)
    return Page[Entry](items=list(map(_entry_of, found)), next_cursor=following)


@operation("GET /lexicons/{id:lexicon_id}/diff")
def diff_lexicon_versions(
    request: Request,
    lexicon_id: int,
    old: Annotated[int, Query(description="A version's number.", ge=1, lt=2**31)],
    new: Annotated[int, Query(description="A version's number.", ge=1, lt=2**31)],
    cursor: Cursor = None,
    limit: Limit = USUAL,
) -> Page[Change]:
    """The entries in which two versions differ."""
    changes = changes_between(version_of(lexicon_id, old).content, version_of(lexicon_id, new).content)
    found, following = sliced(changes, cursor, limit)
    rows: list[Any] = [
        {
            "key": c.key,
            "change": c.verb,
            "before": c.before and _entry_of(c.before),
            "after": c.after and _entry_of(c.after),
        }
        for c in found
    ]
    return Page[Change](items=rows, next_cursor=following)
