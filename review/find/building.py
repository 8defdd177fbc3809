"""An index, from the stored records into the database, and from there into a process."""

import polars as pl
from django.conf import settings
from django.db import transaction

from matching.encoders import load_encoder
from matching.engine.habits import find_prefixes
from matching.engine.job import Encoder
from matching.engine.rules import Rules, rules_of
from matching.engine.text import fold
from matching.find import index as indexing
from matching.find.finder import Finder
from matching.find.index import Index
from matching.models import Record, Status
from matching.receipts.records import frame_of
from matching.work import Attempt, Stopped
from packs.pack import Pack
from review.entities import master
from review.find import indexes
from review.find.models import IndexPart, StoredIndex
from review.find.targets import Target, Unknown, target_of
from review.models import Entity, Membership
from review.receipts import stored

PART_BYTES = 2_000_000


def _encoder() -> Encoder | None:
    return load_encoder(settings.ARCHE_ENCODER) if settings.ARCHE_ENCODER else None


def _drop_prefixes(records: list[Record], pack: Pack, rules: Rules) -> None:
    """In memory. The engine knows a list's prefixes by their share of it, which is lost once sources are mixed."""
    for name in [pack.label, *pack.fields_of("area")] if pack.is_of_places else []:
        texts = pl.Series([record.values.get(name) for record in records], dtype=pl.String)
        if prefixes := find_prefixes(fold(texts if name == pack.label else texts.unique()), rules):
            bare = texts.str.replace(rf"(?i)^(?:{'|'.join(prefixes)})[\s_:.-]+(\S)", "${1}")
            for record, text in zip(records, bare, strict=True):
                record.values[name] = text


def _entities(target: Target) -> tuple[pl.DataFrame, list[int]]:
    """Each one's master entry, which also answers to the names of all its records."""
    pack, rule = target.pack, master.Rule.of(target.pack)
    entity_of = dict(Membership.objects.values_list("subject", "entity"))
    groups: dict[int, list[master.Member]] = {}
    for each in target.lists:
        records = list(each.records().only("subject", "label", "values", "row"))
        _drop_prefixes(records, pack, rules_of(target.lexicon_version.content))
        for record in records:
            if record.subject_id in entity_of:
                groups.setdefault(entity_of[record.subject_id], []).append(master.Member(each.source, record))
    entries = []
    for pk, members in groups.items():
        entry = {name: giver.record.values.get(name) for name, giver in rule.givers(members).items()}
        for others in [name for name in pack.fields_of("names") if name not in target.restricted][:1]:
            names = [member.record.values.get(name) for name in (pack.label, others) for member in members]
            names += [member.record.label for member in members]  # with their prefixes
            entry[others] = "; ".join(dict.fromkeys(n for n in names if n and n != entry.get(pack.label))) or None
        entries.append(entry | {"id": Entity.code_of(pk)})
    return frame_of(entries, pack), list(groups)


def _records(target: Target) -> tuple[pl.DataFrame, list[int]]:
    if target.sweep:
        return _entities(target)
    records, first = stored.frame_of(target.lists[0]), target.lists[0].first_id
    return records, list(range(first, first + records.height))


def _content(row: StoredIndex) -> bytes:
    return b"".join(row.parts.order_by("pk").values_list("data", flat=True))


def make(row: StoredIndex, attempt: Attempt) -> None:
    try:
        target = target_of(row.target)
    except Unknown:
        target = None
    if not target or (target.terms(row.hides), target.state) != (row.terms, row.state):
        indexes.remove([row.pk])  # overtaken while it waited
        if target:
            indexes.request(target, row.hides)
        raise Stopped
    attempt.report("loading", 0)
    records, keys = _records(target)
    older = StoredIndex.objects.filter(target=row.target, hides=row.hides, pk__lt=row.pk)
    encoder, last = _encoder(), older.filter(terms=row.terms, status=Status.DONE).last()
    index = indexing.build(
        target.pack,
        row.lexicon_version.content,
        records.drop(target.restricted if row.hides else [], strict=False),
        keys,
        stored.secrecy_of(target.lists),
        encoder,
        attempt.report,
        earlier=Index.loads(_content(last)) if encoder and last else None,
    )
    content = index.dumps()
    for start in range(0, len(content), PART_BYTES):
        with transaction.atomic():
            attempt.save(stage="storing", progress=start / len(content))
            IndexPart.objects.create(index=row, data=content[start : start + PART_BYTES])
    with transaction.atomic():
        attempt.finish(digest=index.digest)
        indexes.remove(list(older.values_list("pk", flat=True)))


def load(row: StoredIndex, target: Target) -> Finder:
    """Raises `DoesNotExist` if a newer index has just replaced it."""
    content = _content(row)
    row.refresh_from_db(fields=["digest"])
    hidden, secrecy = target.restricted if row.hides else [], stored.secrecy_of(target.lists)
    return Finder(Index.loads(content), target.pack, row.lexicon_version.content, secrecy, hidden, _encoder())
