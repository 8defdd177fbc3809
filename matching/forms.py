from typing import Any

from django import forms
from django.db.models.functions import Lower
from django.http import QueryDict

from matching.models import Source
from packs.errors import InputError
from packs.models import StoredPack
from packs.pack import load_pack, pack_names

NO_SEPARATOR = "none"
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 without a mark",
    "cp1252": "Windows-1252",
    "cp1250": "Windows Central European",
    "cp1251": "Windows Cyrillic",
    "cp1256": "Windows Arabic",
    "cp850": "MS-DOS Western",
    "mac-roman": "Macintosh Western",
}
SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", NO_SEPARATOR: "None (one column)"}


def _packs() -> list[tuple[str, str]]:
    """A shipped one by its name, and one's own by its id."""
    own = StoredPack.objects.filter(is_shipped=False).order_by(Lower("title"))
    return [*((name, load_pack(name).title) for name in pack_names()), *((str(pack.pk), pack.title) for pack in own)]


def marks_given(data: QueryDict, headers: list[str]) -> dict[str, bool]:
    """Empty unless the form had the boxes. A browser sends a header's line break as two characters."""
    ticked = [header.split() for header in data.getlist("restricted")]
    return {header: header.split() in ticked for header in headers} if "marking" in data else {}


class UploadForm(forms.Form):
    file = forms.FileField(max_length=255)
    source = forms.ModelChoiceField(
        Source.objects.filter(made_up=False),
        required=False,
        empty_label="A new source",
        help_text="If this is a newer copy of a list that you uploaded before, choose it: its verdicts carry over.",
    )
    pack = forms.ChoiceField(choices=_packs, label="What a new source lists")

    def __init__(self, *arguments: Any, **options: Any) -> None:
        from matching.intake import limits

        super().__init__(*arguments, **options)
        file = self.fields["file"]
        file.help_text = (
            "CSV, Excel, OpenDocument, JSON, GeoJSON, or an export from DHIS2 or FHIR. "
            f"Up to {limits.MAX_BYTES / 1e6:,g} MB and {limits.MAX_ROWS:,} rows."
        )
        file.widget.attrs |= {"data-max-bytes": limits.MAX_BYTES, "data-too-large": str(limits.too_large())}

    def chosen_pack(self) -> tuple[str, StoredPack | None]:
        """Its kind, and the pack itself if it is one's own."""
        if (chosen := self.cleaned_data["pack"]) in pack_names():
            return chosen, None
        own = StoredPack.objects.get(pk=chosen)
        return own.kind, own

    def clean_file(self) -> Any:
        from matching.intake.limits import check_size

        file = self.cleaned_data["file"]
        try:
            check_size(file.size)
        except InputError as error:
            raise forms.ValidationError(str(error)) from None
        return file


def _choices(named: dict[str, str], found: str | None = None) -> list[tuple[str, str]]:
    return [("", f"{named[found]} (found)" if found in named else "Automatic"), *named.items()]


class ReadOptionsForm(forms.Form):
    sheet = forms.CharField(required=False, strip=False, widget=forms.Select)
    encoding = forms.ChoiceField(choices=_choices(ENCODINGS), required=False)
    separator = forms.ChoiceField(choices=_choices(SEPARATORS), required=False)
    header_row = forms.IntegerField(min_value=0, required=False, help_text="0 if the file has no header.")

    def chosen(self) -> dict[str, Any]:
        self.is_valid()
        given = {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}
        return given | ({"separator": ""} if given.get("separator") == NO_SEPARATOR else {})

    def offer(self, is_workbook: bool, sheets: list[str], used: dict[str, Any]) -> None:
        """Only the options that apply to this kind of file. Those left to the reader say what it found."""
        chosen = self.chosen()
        found = {name: value for name, value in used.items() if name not in chosen}
        if found.get("separator") == "":
            found["separator"] = NO_SEPARATOR
        lists = {"sheet": {sheet: sheet for sheet in sheets}, "encoding": ENCODINGS, "separator": SEPARATORS}
        for name, named in lists.items():
            self.fields[name].widget.choices = _choices(named, found.get(name))
        row = found.get("header_row")
        self.fields["header_row"].widget.attrs["placeholder"] = f"{row} (found)" if row else "Automatic"

        applying = ["sheet", "header_row"] if is_workbook else ["encoding", "separator", "header_row"]
        self.fields = {name: self.fields[name] for name in applying if used.get(name, "") is not None}


class MappingForm(forms.Form):
    """A choice of column for each target, given as (name, label, required). The reader says what is missing."""

    prefix = "column"

    @classmethod
    def given(cls, data: QueryDict) -> dict[str, str]:
        start = f"{cls.prefix}-"
        return {key.removeprefix(start): str(data[key]) for key in data if key.startswith(start)}

    def __init__(self, mapping: dict[str, str], targets: list[tuple[str, str, bool]], headers: list[str]) -> None:
        super().__init__({self.add_prefix(target): header for target, header in mapping.items()})
        choices = [("", "Not in this file"), *((header, header) for header in headers)]
        for name, label, required in targets:
            self.fields[name] = forms.ChoiceField(
                choices=choices, label=f"{label} (required)" if required else label, required=False
            )

    def mapping(self) -> dict[str, str]:
        return {target: header for target, header in self.cleaned_data.items() if header}


class NewSourceForm(forms.ModelForm[Source]):
    class Meta:
        model = Source
        fields = ["name"]
        labels = {"name": "Name of this source"}

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if Source.objects.filter(name__iexact=name).exists():
            raise forms.ValidationError("A source has this name. Choose another, or upload from that source's page.")
        return name
