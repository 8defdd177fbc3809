"""A pack: everything that fits the engine to one kind of thing, as data."""

import dataclasses
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import yaml

from packs.checks import faults_of, with_options
from packs.compared import Compared
from packs.errors import InputError
from packs.pack_text import LONGEST_TEXT, data_of, decode, with_lines

DATA = Path(__file__).parent / "data"
USUAL = "place"
ERRORS_SHOWN = 20
OF_NAMES_AND_POINTS = ("shared", "left_over", "wording", "status", "part", "numeral", "direction", "distance")
MOST_BYTES = 4 * LONGEST_TEXT + 8  # whatever its encoding, a file of this size has too many characters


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
    def has_veto(self) -> bool:
        return "too_far" in self.holds

    @property
    def has_word_counts(self) -> bool:
        return (self.folder / "word_counts.parquet").exists()

    @property
    def number_fields(self) -> list[str]:
        return [*self.fields_of("latitude"), *self.fields_of("longitude")]

    @property
    def given_fields(self) -> list[Field]:
        """Those that a file or a question can give. The reader fills the others."""
        return [field for field in self.fields if field.kind != "dropped_point"]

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


def built_in_lines(data: Mapping[str, Any]) -> set[str]:
    """The lines of evidence that its built-in comparisons give. No similarity can have one of their names."""
    if not data.get("comparisons"):
        return set()
    areas = (name for name, field in data["fields"].items() if field["kind"] == "area")
    return {*OF_NAMES_AND_POINTS, *areas, *(spec["field"] for spec in data["comparisons"] if "field" in spec)}


def _doubled(data: Mapping[str, Any]) -> list[str]:
    return [
        f"In similarities, {text!r}: a built-in comparison weighs this already, and it would count twice."
        for text in data.get("similarities", {})
        if Compared.parse(text).key in built_in_lines(data)
    ]


def build_pack(name: str, data: Any, own_similarities: Collection[str] = ()) -> Pack:
    """A pack from what a pack.yaml holds. Raises InputError, with a line of text for each error."""
    shipped = {other: read_yaml(DATA / other / "pack.yaml") for other in pack_names()}
    if faults := faults_of(data, shipped, own_similarities) or _doubled(data):
        raise InputError("\n".join(faults[:ERRORS_SHOWN]))
    lexicon_file = shipped.get(data.get("based_on"), {}).get("lexicon_file", "")
    return _pack_of(name, {"lexicon_file": lexicon_file} | data)


def parse_pack(name: str, text: str) -> Pack:
    """A pack that someone wrote. `based_on` names the shipped pack whose lexicon, weights and headers it takes."""
    data = data_of(text)
    try:
        pack = build_pack(name, data)
    except InputError as error:
        raise InputError("\n".join(with_lines(str(error).splitlines(), text))) from None
    return replace(pack, name=name or pack.based_on)


def pack_named(given: str) -> Pack:
    """A shipped pack or a YAML file, for a command or a script. A name from a web request goes to `load_pack`."""
    path = Path(given)
    if given in pack_names() or not (path.suffix.lower() in (".yaml", ".yml") or path.is_file()):
        return load_pack(given)
    try:
        with path.open("rb") as file:
            pack = parse_pack("", decode(file.read(MOST_BYTES), "pack"))
    except OSError as error:
        raise InputError(f"The pack {given} cannot be read: {error.strerror}.") from None
    return replace(pack, name=pack.name or path.stem)


@cache
def shipped_text(name: str) -> str:
    """As a pack of one's own would begin."""
    return f"based_on: {load_pack(name).name}\n{(DATA / name / 'pack.yaml').read_text('utf-8')}"


@lru_cache(maxsize=32)
def stored_pack(text: str) -> Pack:
    """It was checked when it was saved. Every pack of a kind has the name of the shipped one."""
    data = yaml.load(text, Loader=yaml.CSafeLoader)
    return _pack_of(data["based_on"], {"lexicon_file": load_pack(data["based_on"]).lexicon_file} | data)


def narrowed(pack: Pack, terms: Collection[str]) -> Pack:
    """Without the similarities that gave none of these terms, for evidence from before they were added."""
    comparisons = [
        spec | {"by": [name for name in spec["by"] if f"{Compared.parse(spec['field']).key}.{name}" in terms]}
        if spec["kind"] == "field"
        else spec
        for spec in pack.comparisons
    ]
    return replace(pack, comparisons=tuple(spec for spec in comparisons if spec.get("by", True)))


def starting_weights(pack: Pack) -> dict[str, Any]:
    """Where it gives none for a term, the term's comparison has its own."""
    path = pack.folder / "weights.yaml"
    if not path.exists():
        return dict(read_yaml(DATA / "weights.yaml"))
    weights, overruled = read_yaml(path), _overruled(pack)
    return dict(weights, curves={term: curve for term, curve in weights["curves"].items() if term not in overruled})


def _overruled(pack: Pack) -> set[str]:
    """The terms for which a copy sets other weights than its original, and so does without the fitted ones."""
    original = {spec["field"]: spec for spec in load_pack(pack.based_on).comparisons if spec["kind"] == "field"}
    terms = set()
    for spec in (spec for spec in pack.comparisons if spec["kind"] == "field" and spec["field"] in original):
        for option, names in (("worth", ["rarity"]), ("most", ["rarity"]), ("against", spec["by"])):
            if spec.get(option) != original[spec["field"]].get(option):
                terms |= {f"{Compared.parse(spec['field']).key}.{name}" for name in names}
    return terms


@cache
def common_data() -> dict[str, Any]:
    """Units of measure, and hosts that anyone can have an address at."""
    return dict(read_yaml(DATA / "common.yaml"))
