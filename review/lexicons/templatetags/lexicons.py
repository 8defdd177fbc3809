"""What the lexicon adds to the pages of a reconciliation, and what its own pages share."""

from typing import Any
from urllib.parse import urlencode

from django import template
from django.template import Context
from django.urls import reverse

from packs.entries import Entry
from packs.models import Lexicon

register = template.Library()

ENTRIES_SHOWN = 3  # beside a line of evidence; the rest unfold
DECISIONS = {"match": "Match", "review": "Review", "no_match": "No match"}


@register.inclusion_tag("lexicons/notice.html", takes_context=True)
def lexicon_notice(context: Context) -> dict[str, Any]:
    """On a reconciliation whose result is from other entries than its lexicon's newest."""
    reconciliation, current = context["reconciliation"], context.get("current")
    if not current or context["latest"].is_unfinished:
        return {}
    used, newest = current.run.lexicon_version, reconciliation.lexicon.newest()
    if used.digest == newest.digest:
        return {}
    return {"reconciliation": reconciliation, "used": used, "newest": newest, "user": context["user"]}


@register.inclusion_tag("lexicons/choice.html")
def lexicon_choice(reconciliation: Any) -> dict[str, Any]:
    lexicons = Lexicon.objects.filter(pack=reconciliation.left_source.pack_name).order_by("pk")
    return {"reconciliation": reconciliation, "lexicons": lexicons, "newest": reconciliation.lexicon.newest()}


@register.simple_tag(takes_context=True)
def entry_url(context: Context, lexicon_id: int, **query: Any) -> str:
    """It carries the reconciliation along, for the preview that follows."""
    origin = context.get("reconciliation")
    query["reconciliation"] = origin and origin.pk
    return f"{reverse('lexicon-entry', args=[lexicon_id])}?{urlencode({k: v for k, v in query.items() if v})}"


@register.simple_tag(takes_context=True)
def shaping_of(context: Context, candidate: Any) -> dict[str, list[Entry]]:
    """The entries behind each factor of a candidate. All of a case's candidates are read in one go."""
    from matching.engine.vocabulary.glossary import glossary_of
    from matching.engine.vocabulary.shaping import shapings

    known = vars(context["request"]).setdefault("shapings", {})
    if candidate.pair and candidate.pair.pk not in known:
        run = context["round"].run
        pairs = [each.pair for each in (candidate, *context["sheet"].candidates) if each.pair]
        glossary = glossary_of(run.pack_name, run.lexicon_version.content)
        found = shapings(glossary, run.context, [(pair.left.values, pair.right.values) for pair in pairs])
        known.update(zip((pair.pk for pair in pairs), found, strict=True))
    return dict(known[candidate.pair.pk]) if candidate.pair else {}


@register.filter
def behind(shaping: dict[str, list[Entry]], factor: str) -> dict[str, list[Entry]]:
    entries = shaping.get(factor, [])
    return {"first": entries[:ENTRIES_SHOWN], "rest": entries[ENTRIES_SHOWN:]}


@register.filter
def brief(entry: Entry) -> str:
    """An entry in a few letters."""
    if entry.section == "qualifiers" or not entry.values:
        return entry.token
    sign = {"abbreviations": "→", "distinct_areas": "≠"}.get(entry.section, "=")
    return f"{entry.token} {sign} {' / '.join(entry.values)}"


@register.filter
def decision(name: str) -> str:
    return DECISIONS[name]
