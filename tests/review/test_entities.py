import random
from contextlib import suppress

import pytest

from packs.errors import InputError
from review import verdicts
from review.entities import sweeps
from review.models import Entity, Membership, Sweep, Verdict
from tests import steps
from tests.steps import entity_page, say

CENSUS = "id,name,district,phone\nC1,Gyaranya Post,Sumaila,0803\nC2,Tofawa,Sumaila,\n"


def groups():
    """Each entity of several records, by its id."""
    sweep, found = sweeps.catch_up(), {}
    homes = Membership.objects.filter(subject__records__record_list__in=sweep.lists)
    for entity, key in homes.order_by("subject__records__key").values_list("entity", "subject__records__key"):
        found.setdefault(entity, []).append(key)
    return {entity: " ".join(keys) for entity, keys in found.items() if len(keys) > 1}


@pytest.fixture
def three(engine, linked):
    """The survey and a census, so that A1, B1 and C1 are one."""
    engine.pairs = [("B1", "C1", "match", 0.9), ("B2", "C2", "review", 0.5)]
    return steps.reconcile(linked.right_source, steps.store("Census", CENSUS).source)


def split(client, reconciliation, key):
    page = entity_page(client, reconciliation, key)
    form = {"subject": steps.case(reconciliation, key).subject_id, "known_up_to": page.context["sweep"].known_up_to}
    return client.post(f"{page.context['entity'].get_absolute_url()}split/", form, follow=True)


def merge(client, reconciliation, one, other):
    kept, joined = (entity_page(client, reconciliation, key).context["entity"] for key in (one, other))
    address = f"{kept.get_absolute_url()}merge/{joined.pk}/"
    preview = client.get(address)
    client.post(address, {"known_up_to": preview.context["sweep"].known_up_to})
    return preview


def test_an_entity_spans_sources_and_its_page_draws_the_links(viewer, linked, three):
    assert list(groups().values()) == ["A1 B1 C1"]
    portrait = entity_page(viewer, linked, "A1").context["portrait"]
    assert [(edge.one.number, edge.other.number) for edge in portrait.edges] == [(1, 2), (2, 3)]
    assert [(row.label, row.giver.source.name) for row in portrait.rows] == [
        ("Name", "Register"),
        ("District", "Register"),
        ("Phone", "Census"),
    ]


def test_its_id_survives_new_uploads_and_runs(engine, linked):
    [before] = groups()
    steps.store("Survey", "id,name,district\nZ9,Yakasai,Gaya\nZ4,Gyaranya Model Post,Sumaila\n")
    engine.pairs = [("A1", "Z4", "match", 0.9)]
    steps.run_again(linked)
    assert groups() == {before: "A1 Z4"}


def test_an_id_that_was_merged_away_leads_on_and_returns_with_an_undo(analyst, linked):
    earlier = entity_page(analyst, linked, "B2").context["entity"]
    say(analyst, linked, "A2", "same", "B2")
    kept = entity_page(analyst, linked, "A2").context["entity"]
    assert analyst.get(earlier.get_absolute_url()).url == kept.get_absolute_url()
    steps.undo(analyst, linked)
    assert [entity_page(analyst, linked, key).context["entity"] for key in ("A2", "B2")] == [kept, earlier]


def test_an_entity_whose_records_are_gone_is_retired(viewer, engine, linked):
    address = entity_page(viewer, linked, "B4").context["entity"].get_absolute_url()
    steps.store("Survey", "id,name\nB1,Gyaranya Health Post\n")
    engine.pairs = []
    steps.run_again(linked)
    assert "This entity is retired" in viewer.get(address).text


def test_a_split_binds_the_reconciliations_and_a_merge_undoes_it(analyst, linked, three):
    say(analyst, linked, "A1", "same", "B1")
    [entity] = groups()
    split(analyst, linked, "A1")
    assert (groups(), steps.links(analyst, linked)) == ({entity: "B1 C1"}, [])
    assert len(merge(analyst, linked, "A1", "B1").context["undone"]) == 2
    assert (groups(), steps.links(analyst, linked)) == ({entity: "A1 B1 C1"}, [("A1", "B1")])


def test_merging_two_matched_pairs_links_no_record_twice(analyst, linked):
    say(analyst, linked, "A2", "same", "B2")
    merge(analyst, linked, "A1", "A2")
    assert list(groups().values()) == ["A1 A2 B1 B2"]
    assert steps.links(analyst, linked) == [("A1", "B1"), ("A2", "B2")]


def test_a_split_from_a_stale_page_is_stopped(analyst, second_analyst, linked):
    entity = entity_page(analyst, linked, "A1").context["entity"]
    say(second_analyst, linked, "A1", "same", "B1")
    form = {"subject": steps.case(linked, "A1").subject_id, "known_up_to": 0}
    assert (
        "second-analyst has said meanwhile"
        in analyst.post(f"{entity.get_absolute_url()}split/", form, follow=True).text
    )
    assert Verdict.objects.count() == 1


@pytest.mark.parametrize("said", [("different", "C1"), ("none",), ("unsure", "C1")])
def test_no_chain_joins_what_a_person_keeps_apart_and_the_conflict_shows(analyst, engine, linked, three, said):
    engine.pairs = [("A1", "C1", "review", 0.5)]
    say(analyst, steps.reconcile(linked.left_source, three.right_source), "A1", *said)
    assert list(groups().values()) == ["A1 B1"]
    assert "is cut, because" in entity_page(analyst, linked, "A1").text
    assert len(analyst.get("/entities/?view=conflicts").context["lines"]) == 2


def test_two_records_of_one_source_are_a_conflict(viewer, engine, linked, three):
    engine.pairs = [("A2", "C1", "match", 0.9)]
    steps.reconcile(linked.left_source, three.right_source)
    assert "Register has several records here" in entity_page(viewer, linked, "A1").text


def test_entities_are_found_by_words_or_by_id(viewer, linked):
    [entity] = groups()
    for text in ("gyaranya", Entity.code_of(entity)):
        assert [line.entity.pk for line in viewer.get("/entities/", {"q": text}).context["lines"]] == [entity]


def test_the_master_list_follows_the_preferences_and_names_its_sources(analyst, regional):
    national, sweep = regional.sources
    analyst.post(
        "/entities/preferences/",
        {f"place-place-{sweep.pk}": 1, f"place-place-{national.pk}": 2, "place-name": national.pk},
    )
    [row] = [
        row for row in steps.exported_rows(analyst, regional, "master") if row["records"] == "National: N1; Sweep: S1"
    ]
    assert (row["name"], row["name_taken_from"]) == ("Gyaranya Health Post", "National")
    assert (row["latitude"], row["point_taken_from"]) == ("11.5351", "Sweep")
    assert (row["code"], row["code_taken_from"]) == ("0071", "National")


@pytest.mark.parametrize("seed", range(3))
def test_updates_after_verdicts_add_up_to_a_full_sweep(analyst, engine, linked, three, seed):
    chance = random.Random(seed)
    engine.pairs = [("A2", "C2", "match", 0.8), ("A1", "C1", "review", 0.5)]
    rounds = [steps.current(each) for each in (linked, three, steps.reconcile(linked.left_source, three.right_source))]
    for _ in range(8):
        round = chance.choice(rounds)
        one, other = (chance.choice(round.cases.filter(side=side).order_by("pk")[:2]) for side in ("left", "right"))
        answer = chance.choice(["same", "same", "different", "none"])
        with suppress(InputError):
            verdict = verdicts.draft(analyst.user, one, answer, None if answer == "none" else other, [])
            verdicts.give(round, verdict, verdicts.latest_id(), may_replace=True)
        stepwise = groups()
    stored = list(Entity.objects.order_by("pk").values())
    Sweep.objects.all().delete()
    assert (groups(), list(Entity.objects.order_by("pk").values())) == (stepwise, stored)
