"""The receipts of verdicts: who said what and when, and what they saw."""

from collections.abc import Sequence
from datetime import UTC, datetime

from matching.receipts.canonical import VERDICT, Receipt, with_id
from matching.receipts.records import as_shown, without_contacts
from review.models import Verdict
from review.receipts.stored import secrecy_of


def when(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def receipts_of(verdicts: Sequence[Verdict]) -> list[Receipt]:
    """All of them are about the same two sources."""
    if not verdicts:
        return []
    sources = {source.pk: source for source in (verdicts[0].source, verdicts[0].other_source)}
    secrecy = secrecy_of(each for source in sources.values() for each in source.lists_ever_stored())
    pack = verdicts[0].source.pack

    def receipt(verdict: Verdict) -> Receipt:
        ends = [verdict.seen["record"], *verdict.seen["candidates"][: bool(verdict.other_id)]]
        record, *other = (as_shown(end["values"] | {"id": end["id"]}, pack, secrecy) for end in ends)
        engine = {name: ends[-1][name] for name in ("decision", "reason", "probability") if name in ends[-1]}
        return with_id(
            {
                "format": VERDICT,
                "answer": verdict.answer,
                "source": sources[verdict.source_id].name,
                "record": record,
                "other_source": sources[verdict.other_source_id].name,
                "other": other[0] if other else None,
                "engine": engine or None,
                "author": verdict.author.username,
                "given_at": when(verdict.created_at),
                "origin": verdict.origin,
                "comment": without_contacts(verdict.comment),
            }
        )

    return [receipt(verdict) for verdict in verdicts]
