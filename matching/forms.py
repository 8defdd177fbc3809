from typing import Any

from django import forms

from matching.models import Source
from packs.errors import InputError
from packs.pack import load_pack, pack_names

AUTOMATIC = ("", "Automatic")
ENCODINGS = [AUTOMATIC, ("utf-8", "UTF-8"), ("utf-16", "UTF-16"), ("cp1252", "Windows-1252")]
SEPARATORS = [AUTOMATIC, (",", "Comma"), (";", "Semicolon"), ("\t", "Tab"), ("|", "Bar")]


def _packs() -> list[tuple[str, str]]:
    return [(name, load_pack(name).title) for name in pack_names()]


class UploadForm(forms.Form):
    file = forms.FileField(max_length=255, help_text="CSV, Excel, OpenDocument or JSON, with a row for each record.")
    source = forms.ModelChoiceField(
        Source.objects.filter(made_up=False),
        required=False,
        empty_label="A new source",
        help_text="If this is a newer copy of a list that you uploaded before, choose it: its verdicts carry over.",
    )
    pack = forms.ChoiceField(choices=_packs, label="What a new source lists")

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if len(names := pack_names()) == 1:
            self.fields["pack"].widget = forms.HiddenInput()
            self.fields["pack"].initial = names[0]

    def clean_file(self) -> Any:
        from matching.intake.limits import check_size

        file = self.cleaned_data["file"]
        try:
            check_size(file.size)
        except InputError as error:
            raise forms.ValidationError(str(error)) from None
        return file


class ReadOptionsForm(forms.Form):
    encoding = forms.ChoiceField(choices=ENCODINGS, required=False)
    separator = forms.ChoiceField(choices=SEPARATORS, required=False)
    header_row = forms.IntegerField(min_value=0, required=False, widget=forms.NumberInput({"placeholder": "Automatic"}))
    sheet = forms.CharField(required=False, strip=False, widget=forms.Select)

    def chosen(self) -> dict[str, Any]:
        given = self.cleaned_data if self.is_valid() else {}
        return {name: value for name, value in given.items() if value not in (None, "")}

    def offer(self, sheets: list[str]) -> None:
        """Only the options that apply to this kind of file."""
        if not sheets and self.data.get("sheet"):  # a sheet that could not be read, which can then be taken back
            sheets = [self.data["sheet"]]
        self.fields["sheet"].widget.choices = [AUTOMATIC, *((sheet, sheet) for sheet in sheets)]
        for name in ("encoding", "separator") if sheets else ("sheet",):
            del self.fields[name]


class MappingForm(forms.Form):
    """A choice of column for each target, given as (name, label, required). The reader says what is missing."""

    prefix = "column"

    def __init__(self, data: Any, targets: list[tuple[str, str, bool]], headers: list[str]) -> None:
        super().__init__(data)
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
