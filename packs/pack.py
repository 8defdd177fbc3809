"""A pack: everything that fits the engine to one kind of thing, as data."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from packs.errors import InputError

DATA = Path(__file__).parent / "data"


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


@dataclass(frozen=True)
class Pack:
    name: str
    title: str
    noun: str
    label: str  # the field that names a record on a page
    one_to_one: bool
    fields: tuple[Field, ...]
    comparisons: tuple[dict[str, Any], ...]
    holds: tuple[str, ...]
    lexicon_file: str

    @property
    def folder(self) -> Path:
        return DATA / self.name

    def field(self, name: str) -> Field:
        return next(field for field in self.fields if field.name == name)

    def fields_of(self, kind: str) -> list[str]:
        return [field.name for field in self.fields if field.kind == kind]


def read_yaml(path: Path) -> Any:
    return yaml.load(path.read_text("utf-8"), Loader=yaml.CSafeLoader)


def pack_names() -> list[str]:
    return sorted(path.parent.name for path in DATA.glob("*/pack.yaml"))


@cache
def load_pack(name: str) -> Pack:
    if name not in pack_names():
        raise InputError(f"There is no pack named {name!r}. The packs are: {', '.join(pack_names())}.")
    data = read_yaml(DATA / name / "pack.yaml")
    fields = tuple(Field(name=key, **spec) for key, spec in data.pop("fields").items())
    comparisons, holds = tuple(data.pop("comparisons")), tuple(data.pop("holds"))
    return Pack(name=name, fields=fields, comparisons=comparisons, holds=holds, **data)


def starting_weights(pack: Pack) -> dict[str, Any]:
    return dict(read_yaml(pack.folder / "weights.yaml"))
