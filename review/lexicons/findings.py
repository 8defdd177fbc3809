"""What studies and runs found, as pages show it."""

from typing import Any

from matching import display
from matching.engine.reasons import REASONS
from matching.masking import Mask
from matching.models import Record, RecordList, Run, Status
from matching.work import steps
from packs.entries import Entry
from packs.lexicon import Lexicon as Content
from packs.models import parsed
from review.lexicons.drafts import Draft
from review.lexicons.forms import EntryForm
from review.lexicons.models import Dismissal, Study

Data = dict[str, Any]

FIRST_STAGES = {"loading": "Loading the lists", "published": "Running the published version"}
PREVIEW_STAGES = FIRST_STAGES | {"tried": "Running the draft", "verdicts": "Checking against verdicts"}
SUGGESTION_STAGES = FIRST_STAGES | {"tried": "Finding and trying entries"}


def is_withheld(study: Study, mask: Mask) -> bool:
    """Its entries, and the pairs that they touch, tell which words the records have."""
    from matching.engine.vocabulary.index import WORDED_KINDS

    lists = RecordList.objects.filter(source__in=study.reconciliation.sources).select_related("source", "pack_version")
    return mask.is_on and any(
        field.kind in (*WORDED_KINDS, "area") and field.name in mask.fields(listed)
        for listed in lists
        for field in listed.read_with.fields
    )


def shown(study: Study, draft: Draft, mask: Mask) -> Data:
    if is_withheld(study, mask):
        return {"study": study, "is_withheld": True}
    if study.is_unfinished:
        return {"study": study, "steps": steps(study, PREVIEW_STAGES if study.draft else SUGGESTION_STAGES)}
    if study.status != Status.DONE:
        return {"study": study}
    return {"study": study} | (_preview(study) if study.draft else _suggestions(study, draft))


def describe(study: Study, samples: list[Data]) -> None:
    """Put records in the place of each example's ids, and entries in the place of its keys."""
    examples = [example for sample in samples for example in sample["examples"]]
    records = Record.objects.defer("cells").in_bulk({e[side] for e in examples for side in ("left", "right")})
    pack = study.reconciliation.left_source.pack
    entries = parsed(study.published).by_key | parsed(study.draft).by_key
    for example in examples:
        both = [records[example["left"]], records[example["right"]]]
        example["records"] = [(record, display.summary(record, pack)) for record in both]
        example["entries"] = [entries[key] for key in example.get("keys", ()) if key in entries]
        for standing in filter(None, map(example.get, ("before", "after"))):
            standing["why"] = REASONS.get(standing["reason"], "Too unlike to be kept")


def _preview(study: Study) -> Data:
    result = study.result
    groups = result["groups"]
    describe(study, [result["contradictions"], *(group[how] for group in groups for how in ("touched", "refitted"))])
    totals = [
        {"kind": kind, "before": before, "after": after, "difference": after - before}
        for kind, (before, after) in sorted(result["totals"].items())
    ]
    moved = {how: sum(group[how]["count"] for group in groups) for how in ("touched", "refitted")}
    return {"preview": result | moved | {"totals": totals}}


def _suggestions(study: Study, draft: Draft) -> Data:
    dismissals = list(Dismissal.objects.filter(lexicon=draft.lexicon).select_related("author").order_by("-pk"))
    dismissed = {dismissal.key for dismissal in dismissals}
    found = []
    for number, suggestion in enumerate(study.result["suggestions"]):
        entry = Entry.from_row(suggestion["entry"])
        if entry.key not in dismissed:
            extra = {"number": number, "entry": entry, "cells": EntryForm.cells_of(entry)}
            found.append(suggestion | extra | {"accepted": draft.content.by_key.get(entry.key)})
    return {"suggestions": found, "dismissals": dismissals}


def learned_aliases(run: Run, content: Content, mask: Mask) -> list[Data]:
    """The aliases that the run learned, the best supported first, each with the entry that adopts or refuses it."""
    from matching.engine.vocabulary.glossary import glossary_of

    found = [
        alias | {"level": run.pack.field(term).label, "entry": Entry("area_aliases", alias["left"], (alias["right"],))}
        for term, level in mask.context(run).get("areas", {}).items()
        for alias in level["aliases"]
    ]
    glossary = glossary_of(run.pack_name, content)
    listed = {ends: entry for entry, ends in glossary.area_pairs.items()}
    for alias, ends in zip(found, glossary.ends_of([alias["entry"] for alias in found]), strict=True):
        alias["listed"] = listed.get(ends)
    return sorted(found, key=lambda alias: -alias["pairs"])
