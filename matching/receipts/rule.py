"""How a decision follows from its receipt, in the format arche-decision/1.

This imports nothing of the engine and must never change: it judges receipts that earlier engines wrote.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any

TOLERANCE = 0.001  # the engine holds values in single precision, and a receipt states them as decimals
ROUNDING = 0.0001
OF_VERDICTS = {"said_same", "ruled_out", "answered_elsewhere"}
OF_ONE_TO_ONE = {"claimed_twice", "matched_elsewhere"}
OF_ONE_LIST = {"kept_apart", "same_entity", "asked_elsewhere", "answered_elsewhere"}
OTHERS = {"best_for_both", "first_of_equals", "entered_twice", "too_little_asked"}
KNOWN = OF_VERDICTS | OF_ONE_TO_ONE | OF_ONE_LIST | OTHERS


def chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(min(-log_odds, 700)))


def weight_of(value: float, corners: Sequence[Sequence[float]]) -> float:
    if len(corners) < 2:
        return corners[0][1] if corners else 0
    (start, low), (end, high) = corners
    return low + (high - low) * (min(max(value, start), end) - start) / (end - start)


def _by_thresholds(receipt: dict[str, Any]) -> tuple[str, str]:
    settings, found, probability = receipt["pins"]["settings"], receipt["circumstances"], receipt["probability"]
    contested = receipt["rival"] < -0.5 and chance(receipt["score"]) >= settings["match_at"]
    if probability >= settings["match_at"]:
        return "match", "evidence"
    if probability >= settings["review_at"] * (0.5 if "best_for_both" in found else 1):
        return "review", "rival" if contested else "uncertain"
    if contested and "first_of_equals" in found:
        return "review", "rival"
    return "no_match", "taken" if contested else "weak"


def _by_holds(receipt: dict[str, Any], decision: str, reason: str) -> tuple[str, str]:
    holds = receipt["holds"]
    if any(hold["conflicts"] for hold in holds):
        is_held = decision != "no_match" or receipt["probability_unheld"] >= receipt["pins"]["settings"]["match_at"]
    else:
        same_words = receipt["evidence"].get("wording", {}).get("value") == 1
        is_held = decision == "match" or (
            same_words and reason != "rival" and "best_for_both" in receipt["circumstances"]
        )
    return ("review", holds[0]["reason"]) if holds and is_held else (decision, reason)


def decide(receipt: dict[str, Any]) -> tuple[str, str]:
    """The decision and its reason."""
    found = receipt["circumstances"]
    if "said_same" in found:
        return "match", "verdict"
    if "ruled_out" in found:
        likely = receipt["probability_unheld"] >= receipt["pins"]["settings"]["review_at"]
        return "no_match", "verdict" if likely else "weak"
    decision, reason = _by_holds(receipt, *_by_thresholds(receipt))
    for circumstance, before, after in (
        ("claimed_twice", "match", ("review", "rival")),
        ("entered_twice", "review", ("review", "duplicate")),
        ("matched_elsewhere", "review", ("no_match", "taken")),
        ("same_entity", "review", ("match", "same_entity")),
        ("kept_apart", "match", ("review", "kept_apart")),
        ("answered_elsewhere", "review", ("no_match", "verdict")),
        ("asked_elsewhere", "review", ("no_match", "taken")),
        ("too_little_asked", "no_match", ("review", "common_words")),
    ):
        if circumstance in found and decision == before:
            decision, reason = after
    return decision, reason


def _impossible(receipt: dict[str, Any]) -> set[str]:
    pins = receipt["pins"]
    possible = KNOWN.difference(
        () if pins["verdicts"] else OF_VERDICTS,
        () if pins["settings"]["one_to_one"] else OF_ONE_TO_ONE,
        OF_ONE_LIST if pins["right"] else ("entered_twice",),
    )
    return set(receipt["circumstances"]) - possible


def faults(receipt: dict[str, Any]) -> Iterator[str]:
    """A sentence for each step that does not follow from the one before."""
    weights = {}
    for term, part in receipt["evidence"].items():
        weights[term] = part["weight"] if part["value"] is None else weight_of(part["value"], part["curve"])
        if abs(weights[term] - part["weight"]) > ROUNDING:
            yield f"The value of {term} gives the weight {weights[term]:.4f}, not {part['weight']}."
    score, rival, found = receipt["score"], receipt["rival"], receipt["circumstances"]
    if abs((total := receipt["prior"] + sum(weights.values())) - score) > TOLERANCE:
        yield f"The weights add up to {total:.4f}, not {score}."
    probability = 1 if "said_same" in found else 0 if "ruled_out" in found else chance(score + rival)
    if abs(probability - receipt["probability"]) > ROUNDING:
        yield f"The score and the rival term give the probability {probability:.4f}, not {receipt['probability']}."
    conflicts = {term: missing for hold in receipt["holds"] for term, missing in hold["conflicts"].items()}
    unheld = chance(score + rival + sum(missing - weights.get(term, 0) for term, missing in conflicts.items()))
    if abs(unheld - receipt["probability_unheld"]) > TOLERANCE:
        yield f"Without its conflicts the probability is {unheld:.4f}, not {receipt['probability_unheld']}."
    for circumstance in sorted(_impossible(receipt)):
        yield f"A run with these pins cannot have the circumstance {circumstance}."
    if (outcome := decide(receipt)) != (receipt["decision"], receipt["reason"]):
        yield "The evidence gives {} ({}), not {} ({}).".format(*outcome, receipt["decision"], receipt["reason"])
