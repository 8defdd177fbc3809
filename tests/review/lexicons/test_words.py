from unittest.mock import Mock

import pytest
from django.utils import timezone

from review.lexicons.models import IndexedList
from review.lexicons.usage import RETRY_AFTER

NAMES = {"left-name": "Kwandarawa Clinic Annex", "right-name": "Kwandarawa Clinic Anx"}


def test_a_word_page_says_what_and_why(amina, held):
    page = amina.settled("word/", word="H.P.")
    assert page.context["worth"] == 0
    assert [count for _, count in page.context["lists"]] == [0, 1]
    assert "“hp” stands for “health post”" in page.text
    assert "“post” is a generic word" in page.text
    assert "It is distinctive" in amina.get("word/", word="Gyaranya").text
    assert "as a spelling of “dispensary”" in amina.get("word/", word="Dispensery").text
    assert "no letter or digit" in amina.get("word/", word="?").text


def test_names_compare_under_the_draft_or_any_version(amina):
    amina.save("anx", "annex")
    assert amina.get("compare/", **NAMES).context["trial"].decision == "match"
    assert amina.get("compare/", **NAMES, version=1).context["trial"].decision == "review"


def test_points_count(amina):
    same = dict.fromkeys(NAMES, "Gyaranya Health Post")
    points = {"left-latitude": 11, "left-longitude": 8, "right-latitude": 12, "right-longitude": 8}
    assert "too far apart" in amina.get("compare/", **same, **points).text
    assert "needs both numbers" in amina.get("compare/", **same, **{"left-latitude": 11}).text


@pytest.mark.parametrize("name", ["Zangomari Hospital", "?", "医院"])
def test_unlike_names_are_weighed_too(amina, name):
    trial = amina.get("compare/", **NAMES | {"right-name": name}).context["trial"]
    assert trial.decision != "match"
    assert trial.explanation.lines


def test_a_word_index_that_failed_is_built_again_after_a_pause(amina, held, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("matching.engine.vocabulary.index.index_words", Mock(side_effect=MemoryError))
        assert "could not be counted" in amina.settled("word/", word="HP").text
    assert amina.settled("word/", word="HP").context["lists"] == []
    IndexedList.objects.update(finished_at=timezone.now() - RETRY_AFTER)
    assert [count for _, count in amina.settled("word/", word="HP").context["lists"]] == [0, 1]
