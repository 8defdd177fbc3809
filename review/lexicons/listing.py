"""Entries as pages show them."""

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from matching import display
from matching.models import UNFINISHED
from packs.changes import Change, applied, in_order
from packs.entries import SECTIONS, Entry, bare, sections_for
from packs.lexicon import Lexicon as Content
from packs.models import LexiconVersion
from packs.pack import Pack
from review.lexicons.drafts import Draft
from review.models import Reconciliation

if TYPE_CHECKING:
    from review.lexicons.usage import Effect, Usage


def _listed(draft: Draft) -> Content:
    """An entry that the draft removes is still listed, as it is still published."""
    return applied(draft.newest.content, [change for change in draft.changes if change.after])


def search(draft: Draft, query: str) -> list[Entry]:
    """Exact tokens first."""
    entries = list(_listed(draft).entries)
    if wanted := bare(query):
        entries = [e for e in entries if wanted in " ".join(e.phrases) or (e.note and wanted in bare(e.note))]
    return sorted(entries, key=lambda entry: (entry.phrases[0] != wanted, in_order(entry)))


def entry_for(content: Content, word: str) -> Entry | None:
    """The one that decides how the word is read in a name."""
    keys = (f"{name}:{bare(word)}" for name, section in SECTIONS.items() if not section.about_areas)
    return next(filter(None, map(content.by_key.get, keys)), None)


def section_counts(entries: list[Entry], pack: Pack) -> list[tuple[str, str, int]]:
    counts = Counter(entry.section for entry in entries)
    return [(name, section.noun, counts[name]) for name, section in sections_for(pack).items()]


def changed_in(draft: Draft, entries: list[Entry]) -> dict[str, LexiconVersion]:
    ids = draft.newest.changed_in
    versions = LexiconVersion.objects.select_related("author").only("lexicon", "number", "created_at", "author")
    found = versions.in_bulk({ids[entry.key] for entry in entries if entry.key in ids})
    return {entry.key: found[ids[entry.key]] for entry in entries if entry.key in ids}


@dataclass(frozen=True)
class Row:
    entry: Entry
    effect: Effect  # against having no lexicon
    drafted: str  # what the draft does to it
    changed_in: LexiconVersion | None


def rows(draft: Draft, entries: list[Entry], usage: Usage) -> list[Row]:
    effects = usage.effects([Change(None, entry) for entry in entries], Content(), _listed(draft))
    verbs, versions = {change.key: change.verb for change in draft.changes}, changed_in(draft, entries)
    return [
        Row(entry, effect, verbs.get(entry.key, ""), versions.get(entry.key))
        for entry, effect in zip(entries, effects, strict=True)
    ]


def foreseen(draft: Draft, changes: list[Change], usage: Usage) -> dict[str, Any]:
    """What the form's entry does: its token's worth without and with it, and some records that it touches."""
    entry = changes[-1].entry
    after = applied(draft.content, changes)
    without = applied(after, [Change(entry, None)])
    [effect] = usage.effects(changes[-1:], without, after)
    return {"figures": effect, "usage": usage, "examples": _examples(entry, after, usage)}


def as_it_stands(draft: Draft, token: str, section: str, usage: Usage) -> dict[str, Any]:
    """The same for a token that has no entry yet."""
    if not bare(token):
        return {}
    entry = Entry(section, token, (token,) * len(SECTIONS[section].keys))
    [effect] = usage.effects([Change(None, entry)], draft.content, draft.content)
    return {"figures": effect, "usage": usage, "examples": _examples(entry, draft.content, usage), "is_open": True}


def _examples(entry: Entry, content: Content, usage: Usage) -> list[dict[str, Any]]:
    """Each record, with where it lies or how its name is read."""
    glossary, records = usage.glossary(content), usage.examples(entry, content)
    if entry.kind.about_areas:
        return [{"record": record, "about": display.summary(record, glossary.pack)} for record in records]
    readings = glossary.terms(record.label for record in records)
    return [{"record": record, "terms": terms} for record, terms in zip(records, readings, strict=True)]


def behind(newest: LexiconVersion) -> list[Reconciliation]:
    """Those that use this lexicon and whose result is from other entries, unless they are running."""
    using = Reconciliation.objects.filter(lexicon=newest.lexicon_id, current__isnull=False)
    older = using.exclude(current__run__lexicon_version__digest=newest.digest)
    return list(older.exclude(rounds__run__status__in=UNFINISHED))


def clashes(draft: Draft) -> list[dict[str, Any]]:
    versions = changed_in(draft, [edit.entry for edit in draft.clashes])
    published = draft.newest.content.by_key
    return [{"mine": e, "theirs": published.get(e.key), "version": versions.get(e.key)} for e in draft.clashes]


def summary(draft: Draft) -> str:
    """A message to start from."""
    verbs = {"added": "Add", "changed": "Change", "removed": "Remove"}
    tokens = {verb: [c.entry.token for c in draft.changes if c.verb == done] for done, verb in verbs.items()}
    parts = [
        f"{verb} {', '.join(some) if len(some) < 4 else f'{len(some):,} entries'}"
        for verb, some in tokens.items()
        if some
    ]
    return ". ".join(parts)[:500]
