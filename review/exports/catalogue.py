"""The exports that a reconciliation offers, and asking for one."""

import re
from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.text import slugify

from arche_site.accounts.models import User
from matching.models import UNFINISHED
from review import tasks
from review.models import Export, Round, Side
from review.restrictions import WITHOUT_VALUES

UID = "[A-Za-z][A-Za-z0-9]{10}"
KEPT = 20  # files of a reconciliation


@dataclass(frozen=True)
class Format:
    label: str
    extension: str
    content_type: str


FORMATS = {
    "csv": Format("CSV", "csv", "text/csv; charset=utf-8"),
    "xlsx": Format("Excel", "xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "geojson": Format("GeoJSON", "geojson", "application/geo+json"),
    "mcsd": Format("FHIR mCSD", "json", "application/fhir+json"),
}
SHEETS = ["csv", "xlsx"]


@dataclass(frozen=True)
class Offer:
    kind: str
    title: str
    about: str
    formats: list[str]
    side: str = ""

    @property
    def has_values(self) -> bool:
        return self.kind not in WITHOUT_VALUES

    @property
    def buttons(self) -> list[tuple[str, str]]:
        return [(name, FORMATS[name].label) for name in self.formats]


def offers(round: Round) -> list[Offer]:
    sides, pack = round.sides, round.run.pack
    has_points = {side: not set(pack.fields_of("latitude")).isdisjoint(listed.fields) for side, listed in sides.items()}
    is_place = pack.is_of_places
    missing = "counterpart" if len(sides) > 1 else "duplicate"
    found = [
        Offer(
            "crosswalk", "Crosswalk", "Each match that stands, and whether the engine or a person decided it.", SHEETS
        ),
        *(
            Offer(
                "unmatched",
                f"{listed.source} without {missing}",
                "Records with no match, leaving out those in review or marked unsure.",
                SHEETS + ["geojson"] * has_points[side],
                side,
            )
            for side, listed in sides.items()
        ),
        Offer("disagreements", "Field disagreements", "Each field in which the two records of a match differ.", SHEETS),
        Offer(
            "master",
            "Master list",
            "A row for each entity, each field with the source that it came from.",
            SHEETS + ["geojson"] * bool(pack.fields_of("latitude")) + ["mcsd"] * is_place,
        ),
        Offer("log", "Verdict log", "Every verdict with its author, time and comment, undone ones too.", SHEETS),
    ]
    for side, other in zip(sides, reversed(sides), strict=True) if len(sides) > 1 else ():
        to, giver = sides[side].source, sides[other].source
        if has_points[other]:
            found.append(
                Offer("points", f"Points for {to}", f"From their counterparts in {giver}.", [*SHEETS, "geojson"], side)
            )
        if is_place and all(re.fullmatch(UID, key) for key in sides[side].records().values_list("key", flat=True)[:1]):
            if has_points[other]:
                found.append(
                    Offer(
                        "dhis2-points", f"DHIS2 points for {to}", "For its existing units, by UID.", ["geojson"], side
                    )
                )
            found.append(
                Offer("dhis2-units", f"New DHIS2 units for {to}", f"The records that only {giver} has.", ["csv"], side)
            )
    return found


class ExportForm(forms.Form):
    kind = forms.CharField()
    format = forms.CharField()
    side = forms.ChoiceField(choices=Side.choices, required=False)
    overwrite = forms.BooleanField(required=False)
    restricted = forms.BooleanField(required=False)
    parent = forms.RegexField(
        f"^{UID}$",
        required=False,
        strip=True,
        error_messages={"invalid": "A UID is a letter and then ten letters or digits."},
    )

    def __init__(self, data: Any, round: Round) -> None:
        super().__init__(data)
        self.round = round

    def clean(self) -> None:
        kind, side, format = (self.cleaned_data.get(name) for name in ("kind", "side", "format"))
        fitting = [
            offer
            for offer in offers(self.round)
            if (offer.kind, offer.side) == (kind, side) and format in offer.formats
        ]
        if not fitting:
            raise forms.ValidationError("This reconciliation has no such export.")
        self.offer = fitting[0]

    @transaction.atomic
    def save(self, user: User) -> Export:
        reconciliation, format = self.round.reconciliation, self.cleaned_data["format"]
        if self.cleaned_data["restricted"] and not user.is_admin:
            raise PermissionDenied("Only an admin can have restricted columns in an export.")
        old = (
            reconciliation.exports.exclude(status__in=UNFINISHED)
            .order_by("-pk")
            .values_list("pk", flat=True)[KEPT - 1 :]
        )
        Export.objects.filter(pk__in=list(old)).only("pk").delete()
        title = self.offer.title if self.offer.side else f"{self.offer.title} {reconciliation.name}"
        export = reconciliation.exports.create(
            kind=self.offer.kind,
            format=format,
            options={name: self.cleaned_data[name] for name in ("side", "overwrite", "parent", "restricted")},
            for_admins=self.cleaned_data["restricted"],
            filename=filename(title, format),
            created_by=user,
        )
        tasks.enqueue(export)
        return export


def filename(title: str, format: str) -> str:
    return f"{slugify(title)[:100]}.{FORMATS[format].extension}"
