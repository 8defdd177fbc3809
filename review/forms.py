from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from django import forms
from django.db.models import QuerySet

from matching.models import Source, Status
from packs.models import Lexicon, StoredPack
from packs.pack import Pack
from review.models import Reconciliation
from review.packs.usage import misfit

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

    def __init__(self, data: Any, saved: dict[str, Any] | None = None, packs: Iterable[Pack] | None = None) -> None:
        from matching.engine.job import Settings

        initial = dict(saved or {})
        if "one_to_one" in initial:
            initial["one_to_one"] = "one" if initial["one_to_one"] else "many"
        super().__init__(data, initial=initial)
        self.defaults = asdict(Settings())
        for name in ("match_at", "review_at", "veto_km"):
            usual = self.defaults[name]
            self.fields[name].widget.attrs["placeholder"] = f"{usual:g}" if usual else CARDINALITIES[0][1]
        if packs is not None and not any(pack.has_veto for pack in packs):
            del self.fields["veto_km"]

    def clean(self) -> None:
        settings = self.defaults | self.chosen()
        if not self.errors and (settings["review_at"] or 0) > settings["match_at"]:
            self.add_error("review_at", f"It cannot be above the threshold for a match, {settings['match_at']:g}.")

    def chosen(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value is not None}


def _packs(kinds: Iterable[str]) -> QuerySet[StoredPack]:
    """Those of the kinds that have a choice, the shipped one first."""
    own = set(StoredPack.objects.filter(is_shipped=False, kind__in=kinds).values_list("kind", flat=True))
    for kind in own:
        StoredPack.shipped(kind)
    return StoredPack.objects.filter(kind__in=own).order_by("kind", "-is_shipped", "title")


class PackForm(forms.Form):
    """Without a field where there is nothing to choose."""

    def __init__(self, data: Any, reconciliation: Reconciliation) -> None:
        super().__init__(data)
        if packs := _packs([reconciliation.left_source.pack_name]):
            self.fields["pack"] = forms.ModelChoiceField(
                packs,
                empty_label=None,
                required=False,
                initial=reconciliation.stored_pack,
                help_text="In its newest version.",
            )

    def chosen(self) -> StoredPack | None:
        return self.cleaned_data.get("pack") if self.has_changed() else None


class SourceSelect(forms.Select):
    """The stylesheet shows the veto distance only beside a source that can have one."""

    def create_option(self, name: str, value: Any, *arguments: Any, **options: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *arguments, **options)
        option["attrs"]["data-has-veto"] = bool(value) and value.instance.pack.has_veto
        return option


class ReconciliationForm(forms.Form):
    left = forms.ModelChoiceField(
        Source.objects.filter(lists__status=Status.DONE).distinct(),
        label="Take each record of",
        widget=SourceSelect,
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

    def __init__(self, data: Any, **options: Any) -> None:
        super().__init__(data, **options)
        if packs := _packs(Source.objects.values_list("pack_name", flat=True)):
            self.fields["pack"] = forms.ModelChoiceField(packs, required=False, empty_label="That of the lists")
            self.order_fields(["left", "right", "pack"])

    def clean(self) -> None:
        left, right = self.cleaned_data.get("left"), self.cleaned_data.get("right")
        if left and right and left.pack_name != right.pack_name:
            self.add_error("right", f"{left} and {right} list different kinds of things.")
        if left and (lexicon := self.cleaned_data.get("lexicon")) and lexicon.pack != left.pack_name:
            self.add_error("lexicon", f"{lexicon} is for another kind of list than {left}.")
        chosen = self.cleaned_data.get("pack")
        if left and chosen and chosen.kind != left.pack_name:
            self.add_error("pack", f"{chosen} is for another kind of list than {left}.")
        if not self.errors:
            planned = Reconciliation(left_source=left, right_source=right or left, chosen_pack=chosen)
            if why := misfit(planned.sources, planned.stored_pack.content):
                self.add_error(None, f"The pack {planned.stored_pack} cannot run on these lists: {why}.")

    def save(self, settings: dict[str, Any]) -> Reconciliation:
        left = self.cleaned_data["left"]
        right = self.cleaned_data["right"] or left
        return Reconciliation.objects.create(
            name=self.cleaned_data["name"] or (f"Duplicates in {left}" if left == right else f"{left} and {right}"),
            left_source=left,
            right_source=right,
            lexicon=self.cleaned_data["lexicon"] or Lexicon.shipped(left.pack),
            chosen_pack=self.cleaned_data.get("pack"),
            settings=settings,
        )
