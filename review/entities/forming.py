"""From links between subjects to entities with lasting ids. Nothing here touches the database."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from review import overlay

KEPT_APART, HELD, CONTRADICTED = "kept_apart", "held", "contradicted"
CUTS = {
    KEPT_APART: "it would join records that a person kept apart",
    HELD: "it would join records whose pair is held for review",
    CONTRADICTED: "two verdicts contradict each other",
}


class Tie(NamedTuple):
    left: int
    right: int
    by_person: bool
    probability: float | None
    reconciliation: int | None
    cut: str = ""  # a key of CUTS, if it does not join its subjects


class Home(NamedTuple):
    entity: int
    former: int | None


def form(
    subjects: Iterable[int], ties: Iterable[Tie], different: list[tuple[int, int]], held: list[tuple[int, int]]
) -> tuple[list[list[int]], list[Tie]]:
    """People's ties first, then the most probable. A hold stops only the engine's."""
    by_verdicts, by_holds = overlay.Chains(different), overlay.Chains(held)
    decided = []
    for tie in sorted(ties, key=lambda tie: (not tie.by_person, -(tie.probability or 0), tie.left, tie.right)):
        link = overlay.Link(tie.left, tie.right, overlay.MATCH, "", tie.probability)
        is_new = by_verdicts.groups.root(tie.left) != by_verdicts.groups.root(tie.right)
        if is_new and not tie.cut:
            if by_verdicts.objection(link):
                tie = tie._replace(cut=KEPT_APART)
            elif not tie.by_person and by_holds.objection(link):
                tie = tie._replace(cut=HELD)
            else:
                by_verdicts.accept(link)
                by_holds.accept(link)
        decided.append(tie)
    groups: dict[int, list[int]] = {}
    for subject in sorted(subjects):
        groups.setdefault(by_verdicts.groups.root(subject), []).append(subject)
    return list(groups.values()), decided


def name(groups: list[list[int]], homes: Mapping[int, Home], free: Collection[int], fresh: Iterator[int]) -> list[int]:
    """Each group's entity, out of the `free` ones or else a `fresh` one.

    An id stays with the group that has most of its records, and in a merge the older of two equals is kept. A group
    that is split off takes back the id that it had before it was merged.
    """
    claims = []
    for index, group in enumerate(groups):
        known = [homes[subject] for subject in group if subject in homes]
        formers = Counter(home.former for home in known if home.former is not None and home.former in free)
        present = Counter(home.entity for home in known if home.entity in free)
        claims += [(False, -number, entity, bool(formers), index) for entity, number in present.items()]
        claims += [(True, -number, entity, False, index) for entity, number in formers.items()]
    ids: dict[int, int] = {}
    taken = set()
    for _, _, entity, _, index in sorted(claims):
        if index not in ids and entity not in taken:
            ids[index] = entity
            taken.add(entity)
    return [ids.get(index) or next(fresh) for index in range(len(groups))]


def repeated(source_of: Mapping[int, int], ties: Iterable[Tie]) -> list[int]:
    """The sources with several records in one entity, which no link within that source says are duplicates."""
    duplicates = overlay.Groups(
        (tie.left, tie.right) for tie in ties if not tie.cut and source_of[tie.left] == source_of[tie.right]
    )
    places = Counter(source for source, _ in {(source, duplicates.root(each)) for each, source in source_of.items()})
    return [source for source, number in places.items() if number > 1]
