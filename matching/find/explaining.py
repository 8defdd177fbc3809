"""The engine's evidence for a question, in words."""

import re
from dataclasses import replace

from matching.engine.comparisons.base import Shown
from matching.engine.explain import Explanation, explain_pairs, explain_shown
from matching.engine.marking import marked_words
from matching.find.answers import Candidate
from matching.find.deciding import Outcome
from matching.find.retrieval import Values

_SIDES = {"left": "question", "right": "record"}
_SIDE = re.compile(r"“[^”]*”|\b(?:(on|[Tt]he)(?: the)? (left|right)(?: (?:record|(name)))?)\b")
_OF_PAIRS = {
    "Neither record": "Neither",
    "Only one record": "Only one",
    "; clear matches in these lists often do": ", which counts against it but holds nothing",
    "the lexicon or other clear matches show": "the lexicon says",
    "the size and overlap of these lists": "the size of the list",
    "competes for one of these two": "also fits the question",
    "has a claim on one of these two, but a weaker one": "also fits the question, but less well",
    "One list seems": "The list seems",
}


def _reworded(sentence: str) -> str:
    def side(found: re.Match[str]) -> str:
        if not found[2]:
            return found[0]
        return f"{'in the' if found[1] == 'on' else found[1]} {_SIDES[found[2]]}" + ("'s name" if found[3] else "")

    for old, new in _OF_PAIRS.items():
        sentence = sentence.replace(old, new)
    return _SIDE.sub(side, sentence)


def _about_a_question(explanation: Explanation) -> Explanation:
    """The engine speaks of a left and a right record."""
    lines = [replace(line, sentence=_reworded(line.sentence)) for line in explanation.lines]
    return replace(explanation, reason=_reworded(explanation.reason), lines=lines)


def explanations(question: Values, candidates: dict[int, Candidate], outcome: Outcome) -> list[Explanation]:
    """The candidates are given by their rows in the outcome's scene. Names that it has read are not read again."""
    scene, pack = outcome.scene, outcome.scene.pack
    pairs = [(question, each.values | {"id": each.id}, each.reason, each.evidence) for each in candidates.values()]
    if not pairs or "names" not in vars(scene):
        return list(map(_about_a_question, explain_pairs(pack, scene.lexicon, outcome.context, pairs)))
    written = [question.get(pack.label, "")] * len(pairs) + [each.label for each in candidates.values()]
    rarest = [each.evidence.get("rarest") or 0 for each in candidates.values()]
    words = marked_words(scene.names, written, rarest, [0] * len(pairs) + list(candidates))
    found = []
    for n, (row, (left, right, reason, evidence)) in enumerate(zip(candidates, pairs, strict=True)):
        records, marked = {"left": left, "right": right}, {"left": words[n], "right": words[len(pairs) + n]}
        shown = Shown(pack, outcome.context, records, evidence, scene.names, {"left": 0, "right": row}, marked)
        found.append(_about_a_question(explain_shown(shown, reason)))
    return found
