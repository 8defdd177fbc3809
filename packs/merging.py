"""Two people's changes to one version of a pack, joined."""

from typing import Any

ABSENT: Any = object()


def merged(base: Any, mine: Any, theirs: Any, path: tuple[str, ...] = ()) -> tuple[Any, list[str]]:
    """The result, and where both changed one thing in different ways. There, mine stands."""
    if mine in (base, theirs):
        return theirs, []
    if theirs == base:
        return mine, []
    if isinstance(mine, dict) and isinstance(theirs, dict):
        result, clashes = {}, []
        for key in theirs | mine:
            before = base.get(key, ABSENT) if isinstance(base, dict) else ABSENT
            value, found = merged(before, mine.get(key, ABSENT), theirs.get(key, ABSENT), (*path, str(key)))
            clashes += found
            if value is not ABSENT:
                result[key] = value
        return result, clashes
    if isinstance(mine, list) and isinstance(theirs, list):
        before = base if isinstance(base, list) else []
        both_took_out = any(item not in mine and item not in theirs for item in before)
        kept = [item for item in mine if item in theirs or item not in before]
        added = [item for item in theirs if item not in before and item not in mine]
        if not both_took_out:  # which is how a change to one item looks
            return kept + added, []
    return mine, [" › ".join(path)]
