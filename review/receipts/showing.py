"""A receipt as its page shows it."""

import json
from typing import Any

from matching.engine.reasons import CIRCUMSTANCES, REASONS
from matching.receipts import rule
from matching.receipts.canonical import DECISION, Receipt
from matching.receipts.replays import PIN_LABELS, in_short
from packs.pack import Pack


def _fields(records: list[dict[str, Any]], pack: Pack) -> list[tuple[str, list[Any]]]:
    rows = [("Id", [record["id"] for record in records])]
    rows += [(field.label, [record["fields"].get(field.name) for record in records]) for field in pack.fields]
    return [(label, values) for label, values in rows if any(values)]


def parts_of(receipt: Receipt, pack: Pack) -> dict[str, Any]:
    records = [receipt[name] for name in ("left", "right", "record", "other") if receipt.get(name)]
    parts = {"fields": _fields(records, pack), "text": json.dumps(receipt, indent=2, ensure_ascii=False)}
    if receipt["format"] != DECISION:
        return parts
    terms, pins = sorted(receipt["evidence"].items(), key=lambda term: -abs(term[1]["weight"])), receipt["pins"]
    return parts | {
        "reason": REASONS[receipt["reason"]],
        "terms": [(term, part) for term, part in terms if part["weight"]],
        "weightless": [(term, part) for term, part in terms if not part["weight"]],
        "holds": [REASONS[hold["reason"]] for hold in receipt["holds"]],
        "circumstances": [CIRCUMSTANCES[name] for name in receipt["circumstances"]],
        "pins": [(label, in_short(pins[name])) for name, label in PIN_LABELS.items() if pins[name]],
        "fault": next(rule.faults(receipt), None),
    }
