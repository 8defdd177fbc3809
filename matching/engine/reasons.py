"""Why a pair got its decision."""

REASONS = {
    "evidence": "The evidence is strong",
    "same_entity": "Linked through other records",
    "verdict": "A person decided",
    "uncertain": "The evidence is mixed",
    "rival": "Another record fits about as well",
    "duplicate": "One list seems to have this record twice",
    "common_words": "Nothing distinctive agrees",
    "too_far": "The points are too far apart",
    "unusable_point": "A point cannot be believed",
    "area": "The areas differ",
    "code": "The codes differ",
    "numeral": "The numerals differ",
    "direction": "The directions differ",
    "part": "One is an annex or a branch",
    "status": "One is marked as closed",
    "kept_apart": "It would join records that are kept apart",
    "weak": "The evidence is too weak",
    "taken": "Another record fits better",
}

SETTLED_BY = {
    "uncertain": "A code, a phone number or a point that both records share would settle it.",
    "rival": "Look for what tells the candidates apart: the ward, the type or the point.",
    "duplicate": "Link the entry that is still in use, and have the other removed from its list.",
    "common_words": "Many places have such a name. A shared code, address or local knowledge would settle it.",
    "too_far": "Check on a map whether one of the points is wrong.",
    "unusable_point": "A district or a code that agrees would settle it, or a corrected point.",
    "area": "Check whether the area was renamed or split, or the place lies on its border.",
    "code": "Check in the register whether the place was given a new code.",
    "numeral": "Check whether both exist, or one was renumbered.",
    "direction": "Check whether both exist, or one was renamed.",
    "part": "Check whether the annex is counted as a place of its own.",
    "status": "Check whether the place closed, or was replaced by a new one.",
    "kept_apart": "Decide which of the conflicting records this one belongs with.",
}
