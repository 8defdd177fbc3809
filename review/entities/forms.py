from typing import Any

from django import forms

from matching.models import Source
from review.entities.master import Rule
from review.models import Preference


class PreferenceForm(forms.Form):
    """A place in the order for each source, and an optional favourite for each field."""

    def __init__(self, data: Any, rule: Rule) -> None:
        super().__init__(data, prefix=rule.pack.name)
        self.rule = rule
        self.sources = sorted(Source.objects.filter(pack_name=rule.pack.name), key=rule.rank)
        choices = [("", "By the order"), *((source.pk, source.name) for source in self.sources)]
        for place, source in enumerate(self.sources, 1):
            self.fields[f"place-{source.pk}"] = forms.IntegerField(label=source.name, initial=place, min_value=0)
        for column in rule.columns:
            self.fields[column.fields[0]] = forms.TypedChoiceField(
                label=column.label,
                choices=choices,
                coerce=int,
                required=False,
                initial=rule.preference.by_field.get(column.fields[0]),
            )

    def places(self) -> list[forms.BoundField]:
        return list(self)[: len(self.sources)]

    def favourites(self) -> list[forms.BoundField]:
        return list(self)[len(self.sources) :]

    def save(self) -> None:
        chosen = self.cleaned_data
        order = sorted((source.pk for source in self.sources), key=lambda pk: chosen[f"place-{pk}"])
        by_field = {name: chosen[name] for column in self.rule.columns if chosen[name := column.fields[0]]}
        Preference.objects.update_or_create(
            pack_name=self.rule.pack.name, defaults={"order": order, "by_field": by_field}
        )
