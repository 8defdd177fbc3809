"""Why a pair got its decision."""

REASONS = {
    "evidence": "The evidence is strong",
    "same_entity": "Linked through other records",
    "verdict": "A person decided",
    "uncertain": "The evidence is mixed",
    "rival": "Another record fits about as well",
    "common_words": "Nothing distinctive agrees",
    "too_far": "The points are too far apart",
    "weak": "The evidence is too weak",
    "taken": "Another record fits better",
}
