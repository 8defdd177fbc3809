from io import BytesIO
from typing import Any

from django import forms

from matching.receipts.checking import Outcome, check_all, trust
from matching.receipts.files import read_receipts
from matching.receipts.signatures import LARGEST_KEY_FILE, read_keys
from packs.errors import InputError
from review.receipts import keys

LARGEST = 20_000_000  # bytes, which are some 8,000 receipts and a few seconds


class CheckForm(forms.Form):
    file = forms.FileField(label="Receipts", help_text="A downloaded receipt, or a signed crosswalk.")
    keys = forms.FileField(
        label="Public keys that you trust",
        required=False,
        help_text="Only for another installation’s receipts. Get the keys from it, never from the sender.",
    )
    outcome: Outcome | None = None

    def clean_file(self) -> Any:
        if self.cleaned_data["file"].size > LARGEST:
            raise forms.ValidationError(f"This page takes {LARGEST // 10**6} MB. Check more with arche-site verify.")
        return self.cleaned_data["file"]

    def clean_keys(self) -> Any:
        given = self.cleaned_data["keys"]
        try:
            return read_keys(given.read(LARGEST_KEY_FILE + 1)) if given else keys.public_keys()
        except InputError as error:
            raise forms.ValidationError(str(error)) from None

    def clean(self) -> None:
        if not self.errors:
            try:
                receipts = read_receipts(BytesIO(self.cleaned_data["file"].read()))
                self.outcome = check_all(receipts, trust(self.cleaned_data["keys"]))
            except InputError as error:
                self.add_error("file", str(error))
