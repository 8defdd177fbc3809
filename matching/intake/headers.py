"""What a header means, by the synonyms in a pack's headers.yaml."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from anyascii import anyascii
from rapidfuzz import process
from rapidfuzz.distance import OSA

from matching.intake.targets import mapping_targets
from packs.pack import Pack, read_yaml

LONGEST_HEADER = 80
DBASE_WIDTH = 10
DBASE_TYPE = re.compile(r",[CNDLF](,\d+)*$", re.IGNORECASE)
ASIDE = re.compile(r"\(.*?\)|\[.*?\]")
WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")

Key = tuple[str, ...]


def _words(text: str) -> list[str]:
    return [word.lower() for word in WORD.findall(anyascii(text))]


@dataclass(frozen=True)
class Vocabulary:
    synonyms: dict[Key, dict[str, float]]  # the targets that a header can mean, and its rank among each one's synonyms
    words: tuple[str, ...]
    filler: frozenset[str]
    subjects: frozenset[str]
    naming: frozenset[str]

    def meanings(self, header: str) -> dict[str, float]:
        """The targets that a header can mean, each with a rank: the lower, the better."""
        if len(header) > LONGEST_HEADER:
            return {}
        header = DBASE_TYPE.sub("", header)
        # Kobo puts a question's group before it, and people put units after it.
        for doubt, text in enumerate(dict.fromkeys([header, ASIDE.sub(" ", header), header.rpartition("/")[2]])):
            written = _words(text)
            words = [known for word in written for known in self._respell(word)]
            if found := self._look_up(words) or self._complete(text, words):
                return {target: rank + (doubt + (words != written)) / 10 for target, rank in found.items()}
        return {}

    def count(self, cells: list[str]) -> int:
        """How many different things a row's cells would mean as headers."""
        return len({tuple(meant) for cell in cells if (meant := self.meanings(cell))})

    def key(self, words: list[str]) -> Key:
        return tuple(sorted({word for word in words if word not in self.filler}))

    def _look_up(self, words: list[str]) -> dict[str, float]:
        key = self.key(words)
        if not key and self.subjects.isdisjoint(words):
            return {}
        bare = tuple(word for word in key if word not in self.naming)
        return self.synonyms.get(key) or (self.synonyms.get(bare, {}) if bare else {})

    def _complete(self, header: str, words: list[str]) -> dict[str, float]:
        """Shapefiles cut their headers short. "facility_n" is the name, but "facility_c" could be two things."""
        if len(header) != DBASE_WIDTH or "_" not in header or not words:
            return {}
        whole = (word for word in self.words if word.startswith(words[-1]) and word not in self.filler)
        meant = {target for word in whole for target, rank in self._look_up([*words[:-1], word]).items() if rank == 0}
        return dict.fromkeys(meant, 1) if len(meant) == 1 else {}

    def _respell(self, word: str) -> list[str]:
        """A known word, two of them run together, or a slip of one."""
        if word in self.words:
            return [word]
        for cut in range(2, len(word) - 1):
            if word[:cut] in self.words and word[cut:] in self.words:
                return [word[:cut], word[cut:]]
        for near, slips, _ in process.extract(word, self.words, scorer=OSA.distance, score_cutoff=2):
            if near[0] == word[0] and len(near) >= (8 if slips == 2 else 6):
                return [near]
        return [word]


def vocabulary(pack: Pack) -> Vocabulary:
    """Without a headers.yaml, a field answers to its own name and label."""
    return _vocabulary(pack.folder / "headers.yaml", tuple(mapping_targets(pack)), pack.label)


@cache
def _vocabulary(path: Path, targets: tuple[tuple[str, str, bool], ...], label: str) -> Vocabulary:
    data = read_yaml(path) if path.exists() else {}
    listed: dict[str, list[str]] = data.get("synonyms", {})
    phrases = {target: [target, *listed.get(target, [title])] for target, title, _ in targets}
    phrases[label] += data.get("naming", [])
    sections = {name: data.get(name, []) for name in ("naming", "subjects", "filler", "unrelated")}
    everything = [phrase for group in (sections | phrases).values() for phrase in group]
    words = tuple(dict.fromkeys(word for phrase in everything for word in _words(phrase)))
    naming, subjects, filler = (frozenset(sections[name]) for name in ("naming", "subjects", "filler"))
    known = Vocabulary({}, words, filler | subjects, subjects, naming)
    for target in phrases:
        for rank, phrase in enumerate(phrases[target]):
            known.synonyms.setdefault(known.key(_words(phrase)), {}).setdefault(target, rank)
    return known
