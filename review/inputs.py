"""The forms by which people give verdicts, one at a time or many at once."""

from typing import Any

from django import forms
from django.db.models import BigIntegerField

from review import team
from review.models import Answer, Round

LONGEST_COMMENT = 1_000
LARGEST_AUDIT = 2_000


class AnswerForm(forms.Form):
    answer = forms.ChoiceField(choices=[choice for choice in Answer.choices if choice[0] != Answer.WITHDRAWN])
    candidate = forms.IntegerField(required=False, min_value=0, max_value=BigIntegerField.MAX_BIGINT)
    run = forms.IntegerField()
    known_up_to = forms.IntegerField()
    # A browser counts a line break as one character, and sends it as two.
    comment = forms.CharField(required=False, max_length=2 * LONGEST_COMMENT)
    replace = forms.IntegerField(required=False, help_text="The candidate for which a match may be replaced.")


class AssignForm(forms.Form):
    assignee = forms.ModelChoiceField(team.analysts(), required=False, to_field_name="username")
    paths = forms.Field(widget=forms.MultipleHiddenInput, error_messages={"required": "Tick at least one area."})

    def __init__(self, data: Any, round: Round) -> None:
        super().__init__(data)
        self.round = round

    def clean_paths(self) -> list[str]:
        known = set(self.round.areas.filter(side="left").values_list("path", flat=True))
        if not known.issuperset(self.cleaned_data["paths"]):
            raise forms.ValidationError("The current run does not have one of these areas.")
        return list(self.cleaned_data["paths"])


class ImportForm(forms.Form):
    file = forms.FileField(max_length=255, help_text="CSV, Excel or OpenDocument, with a row for each pair of ids.")
    left = forms.CharField(required=False, max_length=200)
    right = forms.CharField(required=False, max_length=200)

    def __init__(self, data: Any, files: Any, round: Round) -> None:
        super().__init__(data, files)
        for side, record_list in (("left", round.run.lists[0]), ("right", round.run.lists[-1])):
            self.fields[side].label = f"Column with the ids of {record_list.source}"
            self.fields[side].widget.attrs["placeholder"] = "Found from the file"


class AuditForm(forms.Form):
    size = forms.IntegerField(
        label="Matches to draw",
        initial=100,
        min_value=1,
        max_value=LARGEST_AUDIT,
        help_text="If 100 of 100 are right, precision is above 96%. It takes about 400 to show 99%.",
    )
