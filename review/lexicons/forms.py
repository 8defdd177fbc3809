from typing import Any

from django import forms

from packs.entries import LONGEST_NOTE, LONGEST_PHRASE, MOST_EXPANSIONS, QUALIFIER_KINDS, SECTIONS, Entry, sections_for
from packs.errors import InputError
from packs.lexicon import Lexicon as Content
from packs.lexicon import parse_lexicon
from packs.pack import Pack

LARGEST_FILE = 1_000_000
TYPED = {"autocomplete": "off", "spellcheck": "false"}

# For each section: the label of the token, that of its value, and what such an entry does.
WORDING = {
    "abbreviations": (
        "Abbreviation",
        "Stands for",
        f"It is read in full. Separate up to {MOST_EXPANSIONS} meanings by semicolons; the best fit counts.",
    ),
    "generic_tokens": ("Word or phrase", "", "It says what kind of thing this is, and never which one."),
    "filler_tokens": ("Word or phrase", "", "It is ignored, like “of” and “the”."),
    "spelling_variants": ("Spelling", "Same as", "The two spellings count as one word."),
    "qualifiers": ("Word or phrase", "Means", "It tells namesakes apart. Qualifiers with one meaning agree."),
    "area_words": ("Word", "", "It is left out when areas are compared, like “District”."),
    "area_aliases": ("Area", "Same area as", "The two names count as one area."),
    "distinct_areas": ("Area", "Not the same as", "No run takes the two for one area, whatever it learns."),
}


def _tidy(text: str) -> str:
    return " ".join(text.split())


class EntryForm(forms.Form):
    key = forms.CharField(required=False, widget=forms.HiddenInput)  # of the entry that it replaces
    seen = forms.IntegerField(min_value=1, max_value=2**31 - 1, widget=forms.HiddenInput)
    section = forms.ChoiceField(
        label="Kind of entry", choices=[(name, section.noun.capitalize()) for name, section in SECTIONS.items()]
    )
    token = forms.CharField(max_length=LONGEST_PHRASE, widget=forms.TextInput(TYPED))
    kind = forms.ChoiceField(label="Kind", choices=[(kind, kind.capitalize()) for kind in QUALIFIER_KINDS])
    value = forms.CharField(max_length=MOST_EXPANSIONS * (LONGEST_PHRASE + 2), widget=forms.TextInput(TYPED))
    note = forms.CharField(
        max_length=LONGEST_NOTE,
        required=False,
        widget=forms.TextInput({"placeholder": "Optional: where it is used, or how you know", "autocomplete": "off"}),
    )

    def __init__(self, data: Any = None, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial, auto_id="entry_%s")
        section = (data or self.initial).get("section")
        self.section_name = section if section in SECTIONS else "abbreviations"
        self.fields["token"].label, self.fields["value"].label, self.does = WORDING[self.section_name]
        if self.section_name != "qualifiers":
            del self.fields["kind"]
        if not SECTIONS[self.section_name].keys:
            del self.fields["value"]

    def offer_sections_of(self, pack: Pack) -> None:
        choices = [(name, section.noun.capitalize()) for name, section in sections_for(pack).items()]
        self.fields["section"].widget.choices = choices

    @staticmethod
    def cells_of(entry: Entry) -> dict[str, str]:
        cells = {"section": entry.section, "token": entry.token, "note": entry.note}
        if entry.section == "qualifiers":
            return cells | {"kind": entry.values[0], "value": entry.values[1]}
        return cells | {"value": "; ".join(entry.values)}

    def clean_value(self) -> tuple[str, ...]:
        value = self.cleaned_data["value"]
        parts = value.split(";") if self.section_name == "abbreviations" else [value]
        return tuple(filter(None, map(_tidy, parts))) or (value,)

    def entry(self) -> Entry:
        data = self.cleaned_data
        values = (*([data["kind"]] if "kind" in data else []), *data.get("value", ()))
        return Entry(self.section_name, _tidy(data["token"]), values, _tidy(data["note"]))


class PublishForm(forms.Form):
    fingerprint = forms.CharField(widget=forms.HiddenInput)
    message = forms.CharField(
        max_length=500,
        label="What changes, and why",
        widget=forms.TextInput({"autocomplete": "off"}),
        error_messages={"required": "Say what changes, and why: the history shows it."},
    )


class ForkForm(forms.Form):
    name = forms.CharField(max_length=100, help_text="Such as the country or the team that it is for.")


class UploadForm(forms.Form):
    file = forms.FileField(help_text="You see what it would change before anything is changed.")

    def content(self) -> Content:
        file = self.cleaned_data["file"]
        if file.size > LARGEST_FILE:
            raise InputError(f"The file is too large for a lexicon: the most is {LARGEST_FILE // 10**6} MB.")
        return parse_lexicon(file.read())


class RecordForm(forms.Form):
    """One side of the compare page."""

    LIMITS = {"latitude": 90, "longitude": 180}

    def __init__(self, data: Any, pack: Pack, prefix: str) -> None:
        super().__init__(data, prefix=prefix)
        self.pack = pack
        for field in pack.fields:
            if limit := self.LIMITS.get(field.kind):
                self.fields[field.name] = forms.FloatField(
                    label=field.label, required=False, min_value=-limit, max_value=limit
                )
            elif field.name == pack.label or field.kind in ("category", "area") or not pack.is_of_places:
                self.fields[field.name] = forms.CharField(
                    label=field.label, required=field.name == pack.label, max_length=250, widget=forms.TextInput(TYPED)
                )

    def clean(self) -> None:
        point = [name for kind in self.LIMITS for name in self.pack.fields_of(kind)]
        missing = [name for name in point if self.cleaned_data.get(name) is None]
        if len(missing) == 1 and missing[0] not in self.errors:
            self.add_error(missing[0], "A point needs both numbers.")

    def values(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}
