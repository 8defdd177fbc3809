import pytest

from review import cases, maps, search
from tests import steps


def listed(client, reconciliation, state="review", **query):
    page = client.get(steps.url("browse", reconciliation, "left", state, **query))
    return " ".join(row["case"].record.key for row in page.context["rows"])


@pytest.mark.parametrize(
    ("query", "keys"),
    [
        ({}, "N3 N4 N5"),
        ({"order": "area"}, "N5 N3 N4"),
        ({"area": "Kano"}, "N3 N5"),
        ({"area": "Kano › Gaya"}, "N5"),
        ({"area": "Atlantis"}, ""),
        ({"low": 40, "high": 60}, "N4"),
        ({"reason": "uncertain", "low": 50}, "N3 N4"),
        ({"reason": "too_far"}, ""),
    ],
)
def test_the_list_and_the_queue_obey_the_filter(viewer, regional, query, keys):
    assert listed(viewer, regional, **query) == keys
    after, walked = [], []
    for _ in keys.split():
        case = viewer.get(steps.url("queue", regional, *after, **query), follow=True).context["case"]
        after = [case.subject_id]
        walked.append(case.record.key)
    assert walked == keys.split()


def test_a_filter_that_cannot_be_read_is_refused(viewer, regional):
    assert viewer.get(steps.url("queue", regional, low="many")).status_code == 400


def test_a_verdict_leads_to_the_next_case_of_the_filter(analyst, regional):
    case = steps.case(regional, "N3")
    form = {"answer": "none", "run": case.round_id, "known_up_to": 0}
    page = analyst.post(steps.url("give-verdict", regional, case.subject_id, area="Kano"), form, follow=True)
    assert (page.context["case"].record.key, page.context["remaining"]) == ("N5", 1)


def test_automatic_matches_can_be_gone_through(viewer, regional):
    assert (
        viewer.get(steps.url("queue", regional, state="matched", high=90), follow=True).context["case"].record.key
        == "N2"
    )


def test_the_case_that_settles_most_comes_first(viewer, engine, register, survey):
    engine.pairs = [("A1", "B1", "review", 0.7), ("A2", "B2", "review", 0.5), ("A3", "B2", "review", 0.2)]
    assert listed(viewer, steps.reconcile(register, survey)) == "A2 A1 A3"


def test_a_list_without_areas_takes_those_of_its_candidates(viewer, engine, survey):
    engine.pairs = [("x", "B4", "review", 0.5), ("y", "B1", "review", 0.5)]
    reconciliation = steps.reconcile(steps.store("Bare", "id,name\nx,Zangomari\ny,Gyaranya\n").source, survey)
    assert listed(viewer, reconciliation, area="Gaya") == "x"


@pytest.mark.parametrize(
    ("text", "keys"),
    [("dan RIM", ["S6"]), ("clinic kano", ["S3", "S2", "S5"]), ("s7", ["S7"]), ("", ["S1", "S3"]), ("%\0", [])],
)
def test_searching_the_other_list_gives_the_nearest_first(viewer, regional, text, keys):
    page = viewer.get(steps.url("look-up", regional, steps.case(regional, "N1").subject_id, q=text))
    assert [row["case"].record.key for row in page.context["rows"]] == keys


def test_a_search_covers_every_shelf_and_goes_on_beyond_the_neighbourhood(regional, monkeypatch):
    def found():
        return [[other.record.key for other in search.counterparts(steps.case(regional, "N1"), q)] for q in ("s", "")]

    everywhere, nearby = found()
    assert len(everywhere) == 7 > len(nearby) > 0
    for module in (cases, search):
        monkeypatch.setattr(module, "SHELF", 2)
    steps.run_again(regional)
    assert found() == [everywhere, nearby]
    monkeypatch.setattr(search, "FOUND", 1)
    assert found() == [everywhere[:1], nearby[:1]]


def test_a_record_that_was_looked_up_is_shown_first_and_can_be_linked(analyst, regional):
    [found] = analyst.get(steps.url("look-up", regional, steps.case(regional, "N6").subject_id, q="yakasai")).context[
        "rows"
    ]
    assert [candidate.record.key for candidate in analyst.get(found["url"]).context["sheet"].candidates] == ["S7", "S6"]
    steps.say(analyst, regional, "N6", "same", "S7")
    assert ("N6", "S7") in steps.links(analyst, regional)


def test_the_map_is_to_scale_and_names_the_neighbours(viewer, regional):
    drawn = viewer.get(steps.case(regional, "N1").get_absolute_url()).context["sheet"].map
    own, candidate = drawn.marks
    assert (candidate.x, drawn.scale.label) == (own.x, "2 km")
    assert (own.y - candidate.y) / drawn.scale.length * 2 == pytest.approx(0.556, abs=0.01)
    assert {mark.spot.title for mark in drawn.neighbours} == {"Kwandarawa Dispensary", "Kwandarawa Clinic"}
    assert "mlat=11.53010&mlon=8.96010" in drawn.outside_url


def test_without_points_there_is_no_map(viewer, linked):
    assert "OpenStreetMap" not in viewer.get(steps.case(linked, "A2").get_absolute_url()).text


def test_badges_of_points_that_coincide_stand_apart():
    marks = maps.draw([maps.Spot((0.0, 0.0), "Same spot", str(number)) for number in range(4)]).marks
    assert len({(mark.label_x, mark.label_y) for mark in marks}) == 4
