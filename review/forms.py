from dataclasses import asdict
from typing import Any

from django import forms

from matching.models import Source, Status
from packs.models import Lexicon
from review.models import Reconciliation

CARDINALITIES = [("", "As usual for this kind of list"), ("one", "One at most"), ("many", "Several")]


class SettingsForm(forms.Form):
    """An empty field leaves the setting to the engine."""

    match_at = forms.FloatField(
        label="Match at", min_value=0.01, max_value=1, required=False, help_text="The probability that needs no person."
    )
    review_at = forms.FloatField(
        label="Review at", min_value=0.01, max_value=1, required=False, help_text="Below it, a pair is no match."
    )
    veto_km = forms.FloatField(
        label="Veto distance, km", min_value=0.01, required=False, help_text="Points further apart need a person."
    )
    one_to_one = forms.TypedChoiceField(
        label="Counterparts of a record",
        choices=CARDINALITIES,
        coerce=lambda choice: choice == "one",
        empty_value=None,
        required=False,
        help_text="When two lists are linked.",
    )

    def __init__(self, data: Any, saved: dict[str, Any] | None = None) -> None:
        from matching.engine.job import Settings

        initial = dict(saved or {})
        if "one_to_one" in initial:
            initial["one_to_one"] = "one" if initial["one_to_one"] else "many"
        super().__init__(data, initial=initial)
        self.defaults = asdict(Settings())
        for name in ("match_at", "review_at", "veto_km"):
            usual = self.defaults[name]
            self.fields[name].widget.attrs["placeholder"] = f"{usual:g}" if usual else CARDINALITIES[0][1]

    def clean(self) -> None:
        settings = self.defaults | self.chosen()
        if not self.errors and (settings["review_at"] or 0) > settings["match_at"]:
            self.add_error("review_at", f"It cannot be above the threshold for a match, {settings['match_at']:g}.")

    def chosen(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value is not None}


class ReconciliationForm(forms.Form):
    left = forms.ModelChoiceField(
        Source.objects.filter(lists__status=Status.DONE).distinct(),
        label="Take each record of",
        empty_label="Choose a list",
        help_text="The queue goes through this list, so the shorter one is usually best.",
    )
    right = forms.ModelChoiceField(
        Source.objects.filter(lists__status=Status.DONE).distinct(),
        label="and look for it in",
        required=False,
        empty_label="The same list, to find duplicates",
    )
    lexicon = forms.ModelChoiceField(
        Lexicon.objects.order_by("pk"),
        required=False,
        empty_label="The standard one for this kind of list",
        help_text="The abbreviations, generic words and aliases that the run reads names with.",
    )
    name = forms.CharField(max_length=250, required=False, help_text="If empty, it is named after its lists.")

    def clean(self) -> None:
        left, right = self.cleaned_data.get("left"), self.cleaned_data.get("right")
        if left and right and left.pack_name != right.pack_name:
            self.add_error("right", f"{left} and {right} list different kinds of things.")
        if left and (lexicon := self.cleaned_data.get("lexicon")) and lexicon.pack != left.pack_name:
            self.add_error("lexicon", f"{lexicon} is for another kind of list than {left}.")

    def save(self, settings: dict[str, Any]) -> Reconciliation:
        left = self.cleaned_data["left"]
        right = self.cleaned_data["right"] or left
        return Reconciliation.objects.create(
            name=self.cleaned_data["name"] or (f"Duplicates in {left}" if left == right else f"{left} and {right}"),
            left_source=left,
            right_source=right,
            lexicon=self.cleaned_data["lexicon"] or Lexicon.shipped(left.pack),
            settings=settings,
        )
