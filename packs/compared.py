"""What a list of similarities is applied to: `name`, `description~name`, `address+city`, `street of address`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from packs.pack import Pack

ADDRESS_PARTS = {
    "flat": "Flat",
    "house": "House number",
    "street": "Street",
    "premises": "Number and street",
    "locality": "Locality",
}
PARTS = ADDRESS_PARTS | {"years": "Years", "letters": "Name"}


@dataclass(frozen=True)
class Compared:
    sides: tuple[tuple[str, ...], ...]  # two where different fields meet; the fields of one side are read as one text
    part: str = ""

    @classmethod
    def parse(cls, text: str) -> Compared:
        part, _, fields = text.partition(" of ")
        if part not in PARTS or not fields:
            part, fields = "", text
        return cls(tuple(tuple(name.strip() for name in side.split("+")) for side in fields.split("~")), part)

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for side in self.sides for name in side))

    @property
    def key(self) -> str:
        """The name of its factor, with which those of its terms begin."""
        return self.part or "~".join(map("+".join, self.sides))

    def label(self, pack: Pack, spec: Mapping[str, Any]) -> str:
        if given := spec.get("label") or PARTS.get(self.part):
            return str(given)
        text = " against ".join(" and ".join(pack.field(name).label.lower() for name in side) for side in self.sides)
        return pack.field(self.fields[0]).label if len(self.fields) == 1 else text[0].upper() + text[1:]


def uses_encoder(pack: Pack) -> bool:
    """Whether a sentence encoder would change its runs."""
    return any(spec.get("with_encoder") or "encoder" in spec.get("by", ()) for spec in pack.comparisons)
