from typing import Any

from django import forms

from review.models import Reconciliation
from review.scorers import versions


class ThresholdsForm(forms.Form):
    match_at = forms.FloatField(error_messages={"required": "Choose a threshold for a match."})
    review_at = forms.FloatField(error_messages={"required": "Choose a threshold for a review."})


class TrialForm(forms.Form):
    """Without a version, a scorer is learned."""

    def __init__(self, data: Any, reconciliation: Reconciliation) -> None:
        super().__init__(data)
        self.fields["version"] = forms.ModelChoiceField(
            versions.elsewhere(reconciliation),
            required=False,
            error_messages={"invalid_choice": "Choose a scorer of another reconciliation of this kind of list."},
        )
