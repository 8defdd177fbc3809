"""A pack's YAML as a form, and back."""

from functools import partial
from typing import Any

import yaml
from django import forms

from packs.checks import SIMILARITIES, with_options
from packs.compared import Compared
from packs.pack import built_in_lines, read_yaml, stored_pack
from packs.pack_text import text_of
from review.packs import rows, wording
from review.packs.rows import Data


class Editor:
    """`text` is a sound pack."""

    def __init__(self, posted: Any, text: str) -> None:
        self.text, self.data, pack = text, yaml.load(text, yaml.CSafeLoader), stored_pack(text)
        data, terms, self.shipped = self.data, wording.terms(pack), read_yaml(pack.folder / "pack.yaml")
        choices = [(field.name, field.label) for field in pack.given_fields]

        self.about = rows.About(posted, "about", data | {"counterparts": "one" if pack.one_to_one else "many"})
        self.about.fields["label"] = forms.ChoiceField(label="Named by the field", choices=choices)
        self.fields = {
            name: rows.FieldRow(posted, f"field-{number}", entry, name)
            for number, (name, entry) in enumerate(data["fields"].items())
        }
        self.compared = {
            key: rows.ComparedRow(posted, f"compared-{number}", with_options(entry), wording.compared(pack, key))
            for number, (key, entry) in enumerate(data.get("similarities", {}).items())
        }
        self.searches = {
            key: rows.SearchRow(posted, f"search-{number}", entry, wording.compared(pack, key))
            for number, (key, entry) in enumerate(data.get("search", {}).items())
        }
        holds = data.get("holds", [])
        self.holds = {
            number: rows.HoldRow(posted, f"hold-{number}", entry, terms)
            for number, entry in enumerate(holds)
            if isinstance(entry, dict)
        }
        offered = [name for name in self.shipped["holds"] if isinstance(name, str) and data.get("comparisons")]
        self.built_in = rows.Row(posted, "built-in", {name: name in holds for name in offered})
        self.built_in.fields = {
            name: forms.BooleanField(label=wording.built_in_hold(name), required=False) for name in offered
        }
        self.new_field = rows.NewField(posted, "new-field", {})
        self.new_compared, self.new_search = rows.NewCompared(posted, choices), rows.NewSearch(posted, choices)
        self.new_hold, self.has_terms = rows.NewHold(posted, terms), bool(terms)

    def errors(self) -> list[str]:
        listed = [row for some in (self.fields, self.compared, self.searches, self.holds) for row in some.values()]
        new = (self.new_field, self.new_compared, self.new_search, self.new_hold)
        return [
            f"{', '.join(filter(None, (row.heading, str(row[name].label))))}: {error}"
            for row in (self.about, *listed, self.built_in, *new)
            for name, errors in row.errors.items()
            for error in errors
        ]

    def result(self) -> str:
        """For a form without errors. What is removed also goes from all that named it."""
        fields = self._fields()
        similarities = self._similarities(fields)
        parts = {"similarities": similarities, "search": self._searches(fields), "holds": self._holds(similarities)}
        data = {name: value for name, value in self.about.result().items() if name not in parts}
        data |= {"fields": fields} | {name: part for name, part in parts.items() if part}
        if data.get("comparisons"):  # as this release has them
            data["comparisons"] = self.shipped["comparisons"]
        return self.text if data == self.data else text_of(data)

    def _fields(self) -> Data:
        fields = {name: row.result() for name, row in self.fields.items() if row.is_kept}
        for field in (field for field in fields.values() if "made_from" in field):
            field["made_from"] = [name for name in field["made_from"] if name in fields]
        return fields | self.new_field.result({*self.data["fields"], *built_in_lines(self.data)})

    def _similarities(self, fields: Data) -> Data:
        found = {key: row.result() for key, row in self.compared.items() if row.is_kept}
        if self.new_compared.cleaned_data["field"]:
            entry = found.setdefault(self.new_compared.text(), {"by": []})
            entry["by"] = list(dict.fromkeys([*entry["by"], self.new_compared.cleaned_data["first"]]))
        found = {key: entry for key, entry in found.items() if fields.keys() >= set(Compared.parse(key).fields)}
        for entry in (entry for entry in found.values() if "interacts" in entry):
            entry["interacts"] = [term for term in entry["interacts"] if _stands(found, term)]
        written = self.data.get("similarities", {})
        return {key: written[key] if entry == with_options(written.get(key)) else entry for key, entry in found.items()}

    def _searches(self, fields: Data) -> Data:
        found = {key: row.changed("nearest") for key, row in self.searches.items() if row.is_kept}
        if self.new_search.cleaned_data["field"]:
            if not self.searches and not self.data.get("comparisons"):  # the usual ones apply only until one is named
                usual = (spec for spec in stored_pack(self.text).comparisons if spec["kind"] == "nearest")
                found = {spec["field"]: {"label": spec["label"]} if "label" in spec else {} for spec in usual}
            found.setdefault(self.new_search.text(), {})
        kept = {"+".join(filter(fields.get, Compared.parse(key).fields)): entry for key, entry in found.items()}
        return {key: entry for key, entry in kept.items() if key}

    def _holds(self, similarities: Data) -> list[Any]:
        stands = partial(_stands, similarities)
        ticked, written = self.built_in.cleaned_data, self.data.get("holds", [])
        holds = [
            self.holds[number].result() if number in self.holds else hold
            for number, hold in enumerate(written)
            if (self.holds[number].is_kept if number in self.holds else ticked.get(hold))
        ]
        holds += [name for name, is_ticked in ticked.items() if is_ticked and name not in written]
        holds += [self.new_hold.result()] if self.new_hold.cleaned_data["term"] else []
        for hold in (hold for hold in holds if isinstance(hold, dict) and "needs_any" in hold):
            hold["needs_any"] = {term: least for term, least in hold["needs_any"].items() if stands(term)}
        return [
            hold for hold in holds if isinstance(hold, str) or hold.get("needs_any") or stands(hold.get("differs", ""))
        ]


def _stands(similarities: Data, term: str) -> bool:
    """Terms such as `rarity` are no similarity, and stay as long as their fields are compared."""
    key, _, name = term.rpartition(".")
    return any(
        Compared.parse(text).key == key and (name in with_options(entry)["by"] or name not in SIMILARITIES)
        for text, entry in similarities.items()
    )
