from django import forms

from packs.errors import InputError
from packs.pack import MOST_BYTES
from packs.pack_text import decode
from packs.pack_versions import LONGEST_TITLE


class CopyForm(forms.Form):
    title = forms.CharField(max_length=LONGEST_TITLE, help_text="What its lists hold, such as “Suppliers”.")


class ImportForm(forms.Form):
    file = forms.FileField(max_length=255, help_text="YAML, as a pack’s page offers it for download.")

    def clean_file(self) -> str:
        try:
            return decode(self.cleaned_data["file"].read(MOST_BYTES), "pack").replace("\r\n", "\n")
        except InputError as error:
            raise forms.ValidationError(str(error)) from None


class NewImportForm(ImportForm):
    title = forms.CharField(max_length=LONGEST_TITLE, required=False, help_text="If empty, the file’s own.")


class NoteForm(forms.Form):
    use_required_attribute = False

    note = forms.CharField(
        label="Note for the history",
        max_length=500,
        error_messages={"required": "Say in a note what this version changes."},
        widget=forms.TextInput({"placeholder": "What changes, and why"}),
    )
