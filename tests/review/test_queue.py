import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests import steps


def first_case(client, reconciliation):
    return client.get(f"{reconciliation.get_absolute_url()}queue/", follow=True)


def candidates(page):
    return [(candidate.record.key, candidate.state) for candidate in page.context["sheet"].candidates]


def test_it_opens_on_the_likeliest_case_with_its_candidates_reason_and_evidence(analyst, linked):
    page = first_case(analyst, linked)
    assert page.context["case"].record.key == "A2"
    assert candidates(page) == [("B2", "review"), ("B3", "review")]
    assert "The evidence is mixed" in page.text
    assert all(factor.line.label in page.text for factor in page.context["sheet"].candidates[0].factors)
    assert '<th scope="row">beds</th>' in page.text


def test_a_rejected_candidate_is_shown_if_it_has_a_chance_or_nothing_else_stands(analyst, engine, register, survey):
    engine.pairs = [("A1", "B1", "review", 0.5), ("A1", "B2", "no_match", 0.05)]
    engine.pairs += [("A2", "B3", "review", 0.5), ("A2", "B4", "no_match", 0.001)]
    reconciliation = steps.reconcile(register, survey)
    shown = [candidates(analyst.get(steps.case(reconciliation, key).get_absolute_url())) for key in ("A1", "A2", "B4")]
    assert shown == [[("B1", "review"), ("B2", "rejected")], [("B3", "review")], [("A2", "rejected")]]


def test_a_candidate_names_the_other_record_that_competes_for_it(analyst, linked):
    only_mine, contested = first_case(analyst, linked).context["sheet"].candidates
    assert (only_mine.rival, contested.rival[0].key) == (None, "A3")


def test_the_next_case_is_put_into_words_ahead_without_being_claimed(analyst, second_analyst, linked, monkeypatch):
    assert analyst.get(steps.url("prepare-next", linked, steps.case(linked, "A3").subject_id)).status_code == 204
    monkeypatch.setattr("review.sheet.explain_pairs", None)
    page = first_case(second_analyst, linked)
    assert (page.context["case"].record.key, "The evidence is mixed" in page.text) == ("A2", True)


def test_skipping_goes_round(analyst, linked):
    page, seen = first_case(analyst, linked), []
    for _ in range(3):
        page = analyst.get(re.search(r'href="([^"]+)" aria-keyshortcuts="k"', page.text)[1], follow=True)
        seen.append(page.context["case"].record.key)
    assert seen == ["A3", "A2", "A3"]


def test_a_viewer_sees_the_case_without_the_buttons(viewer, linked):
    page = first_case(viewer, linked)
    assert "Why it is held" in page.text
    assert 'name="answer"' not in page.text


def test_a_case_of_the_right_list_shows_each_name_in_its_own_column(analyst, linked):
    page = analyst.get(steps.case(linked, "B3").get_absolute_url())
    assert candidates(page) == [("A3", "review"), ("A2", "review")]
    own, other = page.context["sheet"].candidates[0].words
    assert "".join(word.text for word in own) == "Tofawa Maternity Clinic"
    assert "".join(word.text for word in other) == "Tofawa Maternity"


def test_in_one_list_a_case_shows_candidates_from_both_ends_of_its_pairs(analyst, deduped):
    assert candidates(analyst.get(steps.case(deduped, "A2").get_absolute_url())) == [("A3", "review"), ("A1", "match")]


def test_a_record_without_candidates_has_a_page(analyst, deduped):
    assert "No candidate" in analyst.get(steps.case(deduped, "A4").get_absolute_url()).text


def test_the_number_of_queries_does_not_grow_with_the_candidates(analyst, linked):
    counts = set()
    for key in ("A2", "A3"):
        url = steps.case(linked, key).get_absolute_url()
        analyst.get(url)
        with CaptureQueriesContext(connection) as queries:
            analyst.get(url)
        counts.add(len(queries))
    assert len(counts) == 1


def test_the_text_of_users_stays_text_and_no_page_has_inline_code(admin, engine):
    markup = "<img src=x onerror=alert(1)>"
    stored = steps.store(markup, f"id,name,district,{markup}\nA1,{markup},{markup},1\nA2,{markup} 2,Gaya,{markup}\n")
    engine.pairs = [("A1", "A2", "review", 0.5)]
    reconciliation = steps.reconcile(stored.source, stored.source)
    base = reconciliation.get_absolute_url()
    urls = ["/", "/lists/", stored.get_absolute_url(), base, f"{base}queue/", f"{base}records/left/review/"]
    pages = [admin.get(url, follow=True) for url in urls] + [steps.say(admin, reconciliation, "A1", "same", "A2")]
    tabs = ["dashboard/", "team/", "verdicts/", "exports/", "batches/import/"]
    pages += [admin.get(f"{base}{tab}") for tab in tabs]
    pages += [admin.get(f"{steps.case(reconciliation, 'A1').get_absolute_url()}search/?q=img")]
    pages += [
        steps.entity_page(admin, reconciliation, "A1"),
        admin.get("/entities/"),
        admin.get("/entities/preferences/"),
    ]
    for page in pages:
        assert "&lt;img" in page.text
        assert not re.search(r'<img src=x|<style| style=|<script(?! src="/static/)|(src|href)="http', page.text)


@pytest.mark.parametrize("answer", [None, "none"])
def test_a_run_that_finishes_during_a_request_does_not_lose_the_case(analyst, linked, monkeypatch, answer):
    earlier, case = steps.current(linked), steps.case(linked, "A2")
    steps.run_again(linked)
    rounds = [steps.current(linked), earlier]
    monkeypatch.setattr("review.views.queue.current_round", lambda pk: rounds.pop())
    if answer:
        analyst.post(f"{case.get_absolute_url()}verdict/", {"answer": answer, "run": earlier.pk, "known_up_to": 0})
        assert steps.case(linked, "A2").state == "alone"
    else:
        assert analyst.get(case.get_absolute_url()).context["case"].round_id != earlier.pk
