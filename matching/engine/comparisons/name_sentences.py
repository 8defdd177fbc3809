"""What is said about two names' identifying words."""

from collections.abc import Iterator

from matching.engine.comparisons.base import Factor, Shown, quoted
from matching.engine.rarity import DISTINCTIVE


def _shared(shown: Shown, words: dict[str, dict[str, list[str]]]) -> str:
    evidence, (left, right) = shown.evidence, words.values()
    if evidence["shared"] is None:
        bare = [side for side, mine in words.items() if not any(mine.values())]
        return (
            f"The {bare[0]} name has no identifying word."
            if len(bare) == 1
            else "Neither name has an identifying word."
        )
    parts = [f"both have {quoted(left['same'])}"] if left["same"] else []
    if left["near"] and right["near"]:
        parts.append(f"{quoted([' '.join(left['near']), ' '.join(right['near'])])} are spelt alike")
    if not parts:
        return "The names have only a faint likeness." if evidence["spelling"] else "No identifying word agrees."
    namesakes = round(evidence["namesakes"] or 1) - 1
    if (evidence["rarest"] or 0) >= DISTINCTIVE:
        rare = any(word.rare and word.agreement != "different" for word in shown.words["left"])
        worth = "rare" if rare or len(left["same"] + left["near"]) < 2 else "a rare combination"
    else:
        worth = "common" if shown.names.habits.covered else "of unknown rarity"
    nearby = f", and in {namesakes:,} other name{'s' * (namesakes > 1)} nearby" if namesakes else ""
    sentence = f"{', and '.join(parts)}: {worth}{nearby}."
    if evidence["place_name"]:
        sentence += " It also names an area or a street here."
    return sentence[0].upper() + sentence[1:]


def name_factors(shown: Shown) -> Iterator[Factor]:
    words = {
        side: {
            agreement: [word.bare for word in marked if word.role == "identifying" and word.agreement == agreement]
            for agreement in ("same", "near", "different")
        }
        for side, marked in shown.words.items()
    }
    yield Factor("shared", "Shared words", _shared(shown, words), missing=shown.evidence["shared"] is None)
    left, right = (quoted(mine["different"]) for mine in words.values())
    if left and right:
        sentence = f"{left} on the left, against {right} on the right."
    elif left or right:
        sentence = f"Only the {'left' if left else 'right'} has {left or right}; nothing contradicts."
    else:
        sentence = "No identifying word is left over."
    yield Factor("left_over", "Other words", sentence)
    if (same := shown.evidence["wording"]) is not None:
        yield Factor("wording", "Whole name", "The same, word for word." if same else "Not the same word for word.")
