"""Free text about something other than a place. Titles and product names have no grammar to go by."""

import re

from matching.find.patterns import GONE
from matching.find.pieces import STREET
from matching.find.retrieval import Retriever

MOST_IN_A_NAME = 8  # parts
WHOLE_NAME = 0.9  # cosine with a name of the list
_DATE = re.compile(r"\d{4}-?\d\d-?\d\d|\d\d?[/.-]\d\d?[/.-]\d{4}|\d\d? \w{3,9} \d{4}")
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")


class Parts:
    def __init__(self, retriever: Retriever) -> None:
        self.retriever, self.pack = retriever, retriever.pack
        self.dates = [spec["field"] for spec in self.pack.comparisons if "date" in spec.get("by", ())]
        self.categories = {
            value.casefold(): name
            for name in reversed([] if self.pack.is_of_places else self.pack.fields_of("category"))
            for value in retriever.index.records[name].drop_nulls().unique()
        }

    def _field_of(self, part: str) -> str | None:
        if self.dates and _DATE.fullmatch(part):
            return str(self.dates[0])
        shaped = "year" if _YEAR.fullmatch(part) else "address" if STREET.search(part) else None
        return self.categories.get(part.casefold(), shaped)

    def read(self, text: str) -> tuple[dict[str, str], list[str]]:
        """The values by field, and the parts that went into none. All is the name that is not plainly another field."""
        parts = [part.strip() for part in re.split(rf"[,;\n\t{GONE}]+", text) if re.search(r"\w", part)]
        free, values, name = {field.name for field in self.pack.fields} - {self.pack.label}, {}, parts[:1]
        for part in parts[1:]:
            if (field := self._field_of(part)) in free and field not in values:
                values[field] = part
            else:
                name.append(part)
        length = self._length_of_name(name)
        return values | ({self.pack.label: ", ".join(name[:length])} if name else {}), name[length:]

    def _length_of_name(self, parts: list[str]) -> int:
        """Its authors may follow a title that the list has. What follows a product may be its strength, and stays."""
        if len(parts) < 2 or any("quantities" in spec.get("by", ()) for spec in self.pack.comparisons):
            return len(parts)
        lengths = [*range(1, min(len(parts), MOST_IN_A_NAME)), len(parts)]
        owner, gram = self.retriever.read([", ".join(parts[:length]) for length in lengths]).grams()
        cosines = [self.retriever.index.names.cosines(gram[owner == n]).max(initial=0) for n in range(len(lengths))]
        likeness, length = max(zip(cosines, lengths, strict=True))
        return length if likeness >= WHOLE_NAME else len(parts)
