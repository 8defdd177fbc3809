"""What only a whole list can tell: how common each word is, who has a namesake nearby, which points are faulty.

A census is taken while the comparisons are set up on a list against itself. When they are later set up on a
question and a few of that list's records, they read it in place of counting those few.
"""

from dataclasses import dataclass, field
from typing import Any

from matching.engine.arrays import Ints


@dataclass
class Census:
    size: int
    counts: dict[str, dict[str, float]] = field(default_factory=dict)  # by what was counted, and then by key
    by_record: dict[str, Ints] = field(default_factory=dict)
    facts: dict[str, Any] = field(default_factory=dict)  # plain JSON
