import csv
import io
import re

import polars as pl
import pytest
from django.urls import reverse

from packs.pack import load_pack, pack_names
from tests import steps
from tests.matching.engine.lists import village

HEADERS = {
    "organisation": "Supplier name",
    "person": "Last name",
    "address": "Street address",
    "product": "Item name",
    "publication": "Article title",
    "catalogue": "Heading",
}
OF_PLACES = re.compile(r"\b(places?|wards?|districts?|areas?|facility|facilities|veto)\b", re.IGNORECASE)


def said(response):
    assert response.status_code == 200
    return re.sub(r"<[^>]*>", " ", response.text)


def test_every_other_pack_is_tried():
    assert {"place", *HEADERS} == set(pack_names())


@pytest.mark.parametrize("name", HEADERS)
def test_a_pack_goes_from_upload_to_crosswalk_without_a_word_about_places(admin, name):
    def stored(source, numbers):
        texts = [f"{n + 1} {village(n)} {village(n + 40)}" for n in numbers]
        table = pl.DataFrame({"id": [f"{source}{n}" for n in range(len(texts))], HEADERS[name]: texts, "DOB": numbers})
        return steps.store(source, table.with_columns(pl.col("DOB") + 1950).write_csv(), name).source

    reconciliation = steps.reconcile(stored("A", [0, 1, 2, 3]), stored("B", [0, 1, 1, 7]))
    pk, lexicon, label = reconciliation.pk, reconciliation.lexicon.pk, load_pack(name).label

    queue = said(admin.get(reverse("case", args=[pk, steps.case(reconciliation, "A1").subject_id]), follow=True))
    assert village(1) in queue
    pages = [
        *(reverse(view, args=[pk]) for view in ("reconciliation", "dashboard", "exports", "verdicts", "audits")),
        *(reverse(view, args=[lexicon]) for view in ("lexicon", "lexicon-entry", "lexicon-suggestions")),
        reverse("browse", args=[pk, "left", "matched"]),
        reverse("lexicon-compare", args=[lexicon]) + f"?left-{label}=Zorba+Quill&right-{label}=Tiv+Plog",
    ]
    texts = {"queue": queue} | {page: said(admin.get(page, follow=True)) for page in pages}
    if name == "address":  # whose lexicon lists the words that only name a region
        texts = {page: text for page, text in texts.items() if not page.startswith("/lexicons/")}
    assert {page: found for page, text in texts.items() if (found := OF_PLACES.findall(text))} == {}

    crosswalk = admin.get(reverse("crosswalk", args=[pk]), follow=True).getvalue().decode("utf-8-sig")
    matched = {(row["left_id"], row["right_id"]) for row in csv.DictReader(io.StringIO(crosswalk))}
    assert ("A3", "B3") not in matched
    assert ("A0", "B0") in matched or name == "catalogue"  # where a name alone never makes a match
