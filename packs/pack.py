"""A pack: everything that fits the engine to one kind of thing, as data."""

import dataclasses
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from packs.checks import faults_of, with_options
from packs.compared import Compared
from packs.errors import InputError

DATA = Path(__file__).parent / "data"
USUAL = "place"
ERRORS_SHOWN = 20
LONGEST_TEXT = 100_000
DEEPEST = 8


@dataclass(frozen=True)
class Field:
    """A column that the engine understands.

    The kind says how its cells are read: `latitude` and `longitude` are numbers, and every other kind is text.
    `names` holds several names, separated by semicolons. Fields of the kind `area` are listed from the widest down.
    A `dropped_point` has no column: the reader fills it with a point that it left out, such as 0,0.
    """

    name: str
    label: str
    kind: str
    required: bool = False
    identifying: bool = False  # a change in this field makes a person look at the record again
    made_from: tuple[str, ...] = ()  # where it is empty, these fields stand for it, joined by spaces


@dataclass(frozen=True)
class Pack:
    name: str
    title: str
    noun: str
    label: str  # the field that names a record on a page
    one_to_one: bool
    fields: tuple[Field, ...]
    comparisons: tuple[dict[str, Any], ...]
    holds: tuple[str | dict[str, Any], ...]
    review_at: float = 0.1  # unless a run is given another threshold
    lexicon_file: str = ""
    based_on: str = ""  # the shipped pack whose files it uses
    advice: dict[str, str] = dataclasses.field(default_factory=dict)  # by reason, what would settle a review

    @property
    def folder(self) -> Path:
        return DATA / (self.based_on or "none")

    def field(self, name: str) -> Field:
        return next(field for field in self.fields if field.name == name)

    @property
    def is_of_places(self) -> bool:
        """Whether its records lie in areas, which only then are shown, shared out and exported by them."""
        return bool(self.fields_of("area"))

    @property
    def has_word_counts(self) -> bool:
        return (self.folder / "word_counts.parquet").exists()

    def fields_of(self, kind: str) -> list[str]:
        return [field.name for field in self.fields if field.kind == kind]


def read_yaml(path: Path) -> Any:
    return yaml.load(path.read_text("utf-8"), Loader=yaml.CSafeLoader)


def pack_names() -> list[str]:
    """The usual one first."""
    return sorted((path.parent.name for path in DATA.glob("*/pack.yaml")), key=lambda name: (name != USUAL, name))


def _pack_of(name: str, data: Mapping[str, Any]) -> Pack:
    fields = [
        Field(key, **spec | {"made_from": tuple(spec.get("made_from", ()))}) for key, spec in data["fields"].items()
    ]
    similarities = {text: with_options(declared) for text, declared in data.get("similarities", {}).items()}
    search = data.get("search", {})
    if not search and not data.get("comparisons"):
        whole = "+".join(dict.fromkeys(name for text in similarities for name in Compared.parse(text).fields))
        search = {whole: {"label": "all fields"}, data["label"]: {}}
    comparisons = (
        *data.get("comparisons", ()),
        *({"kind": "field", "field": text, **options} for text, options in similarities.items()),
        *({"kind": "nearest", "field": text, **options} for text, options in search.items()),
    )
    keys = ("title", "noun", "label", "review_at", "lexicon_file", "based_on", "advice")
    plain = {key: data[key] for key in keys if key in data}
    one_to_one, holds = data.get("one_to_one", True), tuple(data.get("holds", ()))
    return Pack(name, one_to_one=one_to_one, fields=tuple(fields), comparisons=comparisons, holds=holds, **plain)


@cache
def load_pack(name: str) -> Pack:
    if name not in pack_names():
        raise InputError(f"There is no pack named {name!r}. The packs are: {', '.join(pack_names())}.")
    return _pack_of(name, read_yaml(DATA / name / "pack.yaml") | {"based_on": name})


def build_pack(name: str, data: Any, own_similarities: Collection[str] = ()) -> Pack:
    """A pack from what a pack.yaml holds. Raises InputError, with a line of text for each error."""
    shipped = {other: read_yaml(DATA / other / "pack.yaml") for other in pack_names()}
    if faults := faults_of(data, shipped, own_similarities):
        raise InputError("\n".join(faults[:ERRORS_SHOWN]))
    lexicon_file = shipped.get(data.get("based_on"), {}).get("lexicon_file", "")
    return _pack_of(name, {"lexicon_file": lexicon_file} | data)


def parse_pack(name: str, text: str) -> Pack:
    """A pack that someone wrote. `based_on` names the shipped pack whose lexicon, weights and headers it takes."""
    if len(text) > LONGEST_TEXT:
        raise InputError(f"A pack has at most {LONGEST_TEXT:,} characters.")
    try:
        depth = 0
        for event in yaml.parse(text, Loader=yaml.SafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if isinstance(event, yaml.AliasEvent) or getattr(event, "tag", None) or depth > DEEPEST:
                problem = "a pack has no YAML aliases, tags or deep nesting"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)  # type: ignore[arg-type]
        data = yaml.safe_load(text)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"Line {line} of the pack cannot be read: {error.problem}.") from None
    except (yaml.YAMLError, ValueError):
        raise InputError("The pack is not YAML text.") from None
    return build_pack(name, data)


def starting_weights(pack: Pack) -> dict[str, Any]:
    """Where it gives none for a term, the term's comparison has its own."""
    path = pack.folder / "weights.yaml"
    return dict(read_yaml(path if path.exists() else DATA / "weights.yaml"))


@cache
def common_data() -> dict[str, Any]:
    """Units of measure, and hosts that anyone can have an address at."""
    return dict(read_yaml(DATA / "common.yaml"))
