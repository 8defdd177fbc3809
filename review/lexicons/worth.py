"""The answer to "what is this word worth, and why?"."""

from typing import Any

from matching.engine.rarity import DISTINCTIVE, counts_of
from matching.engine.text import plain
from matching.engine.vocabulary.glossary import series
from packs.lexicon import Lexicon as Content
from packs.models import Lexicon
from packs.pack import load_pack
from review.lexicons.usage import Usage
from review.models import Reconciliation


def account_of(written: str, lexicon: Lexicon, content: Content) -> dict[str, Any]:
    usage = Usage(lexicon)
    glossary, folded = usage.glossary(content), plain(series([written]))[0]
    [terms], [readings] = glossary.terms([written]), glossary.rewritten([written])
    worth = max((term.worth for term in terms), default=0)

    def entries_of(*phrases: str) -> list[Any]:
        return list(dict.fromkeys(entry for phrase in phrases for entry in glossary.named_by(phrase)))

    return {
        "worth": worth,
        "unaided": usage.glossary(Content()).worths([written])[0],
        "is_distinctive": worth >= DISTINCTIVE,
        "distinctive": DISTINCTIVE,
        "counted_words": counts_of(glossary.pack).words,
        "abbreviations": [entry for entry in glossary.found_in(folded) if entry.section == "abbreviations"],
        "readings": readings,
        "terms": [(term, entries_of(term.text, term.meant if term.role_name == "type" else "")) for term in terms],
        "usage": usage,
        "lists": usage.having(folded),
        "demotions": _demotions(lexicon, [term.text for term in terms if term.worth]),
    }


def _demotions(lexicon: Lexicon, words: list[str]) -> list[dict[str, Any]]:
    """Where a run found one of these words too frequent in its own lists."""
    runs = Reconciliation.objects.filter(lexicon=lexicon, current__isnull=False)
    counted = set(load_pack(lexicon.pack).fields_of("names"))
    return [
        {"pk": pk, "name": name, "word": word, "is_type": word in habits["type_words"]}
        for pk, name, habits, left_out in runs.values_list(
            "pk", "name", "current__run__context__habits", "current__left_out"
        )
        if all(map(counted.isdisjoint, left_out.values()))
        for word in words
        if habits and word in (*habits["type_words"], *habits["common_words"])
    ]
