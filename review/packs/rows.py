"""The rows of a pack's form. Each shows one entry of the YAML, and keeps the options that it does not show."""

import re
from typing import Any

from anyascii import anyascii
from django import forms

from packs import checks, pack_versions
from packs.compared import PARTS
from packs.pack import Pack
from review.packs import wording

Data = dict[str, Any]
Choices = list[tuple[str, str]]

AXES = ("latitude", "longitude")
KINDS = [(kind, wording.KINDS.get(kind, kind)) for kind in checks.FIELD_KINDS]
SIMILARITIES = [(name, wording.similarity(name)) for name in checks.SIMILARITIES]


def _tick(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def _number(label: str, most: float | None = None, usual: str = "usual") -> forms.FloatField:
    widget = forms.NumberInput({"placeholder": usual})
    return forms.FloatField(label=label, required=False, min_value=0, max_value=most, widget=widget)


def _choice(label: str, empty: str, choices: Choices) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices=[("", empty), *choices])


class Row(forms.Form):
    use_required_attribute = False

    def __init__(self, posted: Any, prefix: str, entry: Data, heading: str = "") -> None:
        super().__init__(posted, prefix=prefix, initial=entry)
        self.entry, self.heading = entry, heading

    def changed(self, *names: str) -> Data:
        """The entry, with these options as the form has them. One that is emptied goes."""
        given = {name: self.cleaned_data[name] for name in names if name in self.changed_data}
        whole = {name: int(value) for name, value in given.items() if isinstance(value, float) and value.is_integer()}
        gone = [name for name, value in given.items() if value is None or value is False]
        return {name: value for name, value in (self.entry | given | whole).items() if name not in gone}

    @property
    def is_kept(self) -> bool:
        return not self.cleaned_data["remove"]


class About(Row):
    title = forms.CharField(max_length=100)
    noun = forms.CharField(label="Word for one record", max_length=50)
    label = forms.ChoiceField(label="Named by the field")
    counterparts = forms.ChoiceField(
        label="Counterparts of a record", choices=[("one", "One at most"), ("many", "Several")]
    )
    review_at = _number("Review from probability", 1, f"{Pack.review_at:g}")

    def result(self) -> Data:
        data = self.changed("title", "noun", "label", "review_at")
        del data["counterparts"]
        return data | (
            {"one_to_one": self.cleaned_data["counterparts"] == "one"} if "counterparts" in self.changed_data else {}
        )


class FieldRow(Row):
    label = forms.CharField(max_length=100)
    kind = forms.ChoiceField(choices=KINDS)
    required = _tick("Required")
    identifying = _tick("Identifying")
    remove = _tick("Remove")

    def result(self) -> Data:
        return self.changed("label", "kind", "required", "identifying")


class NewField(Row):
    label = forms.CharField(
        label="New field",
        max_length=100,
        required=False,
        widget=forms.TextInput({"placeholder": "As its column is called"}),
    )
    kind = forms.ChoiceField(
        choices=[
            *(kind for kind in KINDS if kind[0] not in (*AXES, "dropped_point")),
            ("point", "Latitude and longitude"),
        ],
        initial="text",
    )

    def result(self, taken: set[str]) -> Data:
        if self.cleaned_data["kind"] == "point":
            return {axis: {"label": axis.capitalize(), "kind": axis} for axis in AXES if axis not in taken}
        return {self._name(taken): self.cleaned_data} if self.cleaned_data["label"] else {}

    def _name(self, taken: set[str]) -> str:
        """For the YAML, and for the headers of exports."""
        name = "_".join(re.findall("[a-z0-9]+", anyascii(self.cleaned_data["label"]).lower()))
        name = name if name.isidentifier() else f"field_{name}"
        while name in taken or name in (*checks.RESERVED, *pack_versions.RESERVED):
            name += "_2"
        return name


class ComparedRow(Row):
    choices = SIMILARITIES

    first = forms.ChoiceField(label="Main similarity", choices=SIMILARITIES)
    also = forms.MultipleChoiceField(choices=SIMILARITIES, required=False)
    worth = _number("Worth")
    against = _number("Against")
    proposes = _tick("Finds candidates")
    vouches = _tick("Teaches the run")
    remove = _tick("Remove")

    def __init__(self, posted: Any, prefix: str, entry: Data, heading: str) -> None:
        super().__init__(posted, prefix, entry, heading)
        self.initial = entry | {"first": entry["by"][0], "also": entry["by"][1:]}

    def others(self) -> str:
        return ", ".join(map(wording.similarity, self["also"].value()))

    def result(self) -> Data:
        also = self.cleaned_data["also"]
        by = [self.cleaned_data["first"], *(name for name in self.entry["by"] if name in also), *also]
        return self.changed("worth", "against", "proposes", "vouches") | {"by": list(dict.fromkeys(by))}


class NewCompared(Row):
    def __init__(self, posted: Any, fields: Choices) -> None:
        super().__init__(posted, "new-compared", {})
        self.fields = {
            "field": _choice("Compare", "Choose a field", fields),
            "joined": _choice("joined with", "Nothing", fields),
            "other": _choice("against", "The same field", fields),
            "part": _choice("taking", "All of it", [(part, f"Only: {label.lower()}") for part, label in PARTS.items()]),
            "first": forms.ChoiceField(label="by", choices=SIMILARITIES),
        }

    def text(self) -> str:
        chosen = self.cleaned_data
        sides = "+".join(dict.fromkeys(filter(None, (chosen["field"], chosen["joined"])))), chosen["other"]
        text = "~".join(dict.fromkeys(filter(None, sides)))
        return f"{chosen['part']} of {text}" if chosen["part"] else text


class SearchRow(Row):
    nearest = forms.IntegerField(
        label="Nearest records",
        required=False,
        min_value=1,
        max_value=100,
        widget=forms.NumberInput({"placeholder": "usual"}),
    )
    remove = _tick("Remove")


class NewSearch(Row):
    def __init__(self, posted: Any, fields: Choices) -> None:
        super().__init__(posted, "new-search", {})
        self.fields = {
            "field": _choice("Also search by", "Choose a field", fields),
            "joined": _choice("joined with", "Nothing", fields),
        }

    def text(self) -> str:
        return "+".join(dict.fromkeys(filter(None, self.cleaned_data.values())))


class HoldRow(Row):
    def __init__(self, posted: Any, prefix: str, entry: Data, terms: dict[str, str]) -> None:
        super().__init__(posted, prefix, entry)
        if term := str(entry.get("differs", "")):
            self.heading = "This falls below its value"
            self.fields["below"] = _number(terms.get(term, term), usual=f"{wording.DIFFERS_BELOW:g}")
        else:
            self.heading, self.initial = "None of these reaches its value", entry["needs_any"]
            self.fields |= {term: _number(terms.get(term, term), usual="dropped") for term in entry["needs_any"]}
            unused = [(term, words) for term, words in terms.items() if term not in entry["needs_any"]]
            self.fields["term"] = _choice("Add to them", "Nothing", unused)
        self.fields["remove"] = _tick("Remove this hold")

    def result(self) -> Data:
        if "differs" in self.entry:
            return self.changed("below")
        wanted = {
            term: self.cleaned_data[term] if term in self.changed_data else least
            for term, least in self.initial.items()
        }
        wanted |= {term: 1} if (term := self.cleaned_data["term"]) else {}
        return self.entry | {"needs_any": {term: least for term, least in wanted.items() if least is not None}}


class NewHold(Row):
    def __init__(self, posted: Any, terms: dict[str, str]) -> None:
        super().__init__(posted, "new-hold", {})
        ways = [("differs", "falls below"), ("needs_any", "is missing or falls below")]
        self.fields = {
            "term": _choice("Hold a pair where", "Choose a similarity", list(terms.items())),
            "way": forms.ChoiceField(label="Condition", choices=ways),
            "value": _number("Value", 1, f"{wording.DIFFERS_BELOW:g}"),
        }

    def result(self) -> Data:
        term, value = self.cleaned_data["term"], self.cleaned_data["value"]
        if self.cleaned_data["way"] == "needs_any":
            return {"needs_any": {term: wording.DIFFERS_BELOW if value is None else value}}
        return {"differs": term} | ({} if value is None else {"below": value})
