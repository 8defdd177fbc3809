import csv
import io
import re

import polars as pl
import pytest
from django.urls import reverse

from packs.pack import load_pack, pack_names
from tests import steps
from tests.matching.engine.lists import village
from tests.review.walking import walk

HEADERS = {
    "organisation": "Supplier name",
    "person": "Last name",
    "address": "Street address",
    "product": "Item name",
    "publication": "Article title",
    "catalogue": "Heading",
}
OF_PLACES = re.compile(
    r"\b(places?|wards?|districts?|areas?|facility|facilities|general hospital|veto)\b", re.IGNORECASE
)
OF_EVERY_PACK = ("packs", "lexicons", "upload", "people", "api-reference")


def said(page):
    """Its text, and the hints that its controls carry."""
    hints = re.findall(r'(?:placeholder|title|aria-label)="([^"]*)', page)
    return " ".join([re.sub(r"<[^>]*>", " ", page), *hints])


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

    case = steps.case(reconciliation, "A1")
    starts = [
        case.get_absolute_url(),
        reverse("team", args=[pk]),
        reverse("lexicon", args=[lexicon]),
        reverse("lexicon-word", args=[lexicon]),
        reverse("lexicon-word", args=[lexicon], query={"word": "the"}),
        reverse("lexicon-compare", args=[lexicon]) + f"?left-{label}=Zorba+Quill&right-{label}=Tiv+Plog",
    ]
    pages = walk(admin, *starts, without=OF_EVERY_PACK)
    assert village(1) in pages[case.get_absolute_url()]
    if name == "address":  # whose lexicon lists the words that only name a region
        pages = {address: page for address, page in pages.items() if not address.startswith("/lexicons/")}
    assert {address: found for address, page in pages.items() if (found := OF_PLACES.findall(said(page)))} == {}

    crosswalk = admin.get(reverse("crosswalk", args=[pk]), follow=True).getvalue().decode("utf-8-sig")
    matched = {(row["left_id"], row["right_id"]) for row in csv.DictReader(io.StringIO(crosswalk))}
    assert ("A3", "B3") not in matched
    assert ("A0", "B0") in matched or name == "catalogue"  # where a name alone never makes a match
