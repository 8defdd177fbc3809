"""The dashboard, audits, the comparison of runs and the history."""

import pytest

from review.audits import wilson
from review.models import Verdict
from tests import steps


def test_the_dashboard_follows_the_verdicts(analyst, regional):
    steps.say(analyst, regional, "N3", "same", "S3")
    steps.say(analyst, regional, "N4", "unsure", "S4")
    shown = analyst.get(steps.url("dashboard", regional)).context
    assert [(bar.label, dict(+bar.counts)) for bar in shown["bars"][1:]] == [
        ("Kano", {"matched": 3, "review": 1, "done": 1, "open": 1}),
        ("Katsina", {"review": 1, "alone": 1, "unsure": 1}),
    ]
    assert shown["holds"] == [("uncertain", "The evidence is mixed", 1)]
    assert [(column.low, column.total) for column in shown["columns"] if column.parts] == [
        (low, "1") for low in (20, 50, 70, 85, 95)
    ]
    assert shown["unmatched"].shown == 1
    assert [bar.label for bar in analyst.get(steps.url("dashboard", regional, area="Kano")).context["bars"]] == [
        "Kano",
        "Gaya",
        "Sumaila",
    ]


def test_a_dashboard_without_points_has_no_map(viewer, deduped):
    assert viewer.get(steps.url("dashboard", deduped)).context["unmatched"] is None


@pytest.mark.parametrize(
    ("counts", "ends"), [((81, 263), (0.2553, 0.3662)), ((0, 20), (0, 0.1611)), ((100, 100), (0.963, 1))]
)
def test_the_interval(counts, ends):
    assert wilson(*counts) == pytest.approx(ends, abs=1e-4)


@pytest.fixture
def audit(analyst, regional):
    return steps.finished(analyst, analyst.post(steps.url("new-audit", regional), {"size": 50})).context["audit"]


def judge(client, audit, answers):
    page = client.get(f"{audit.get_absolute_url()}judge/")
    item = page.context["item"]
    form = {"item": item.pk, "known_up_to": page.context["known_up_to"], "answer": answers[item.left.key]}
    return page, client.post(f"{audit.get_absolute_url()}judge/", form, follow=True)


def test_an_audit_is_blind_and_gives_precision_and_verdicts(analyst, regional, audit):
    assert set(audit.items.values_list("left__key", "is_match")) == {("N1", True), ("N2", True), ("N6", False)}
    for _ in range(3):
        assert "precision" not in analyst.get(audit.get_absolute_url()).text
        page, _ = judge(analyst, audit, {"N1": "same", "N2": "different", "N6": "different"})
        assert not any(sign in page.text for sign in ("Match", "%", "evidence", "/cases/"))
    result = analyst.get(audit.get_absolute_url())
    assert "50.0% precision</b> with a 95% interval from 9.5% to 90.5%" in result.text
    assert [item.left.key for item in result.context["items"]] == ["N2"]
    assert steps.links(analyst, regional) == [("N1", "S1")]
    assert set(Verdict.objects.values_list("origin", flat=True)) == {"audit"}


def test_two_auditors_get_different_pairs_and_an_answer_can_be_taken_back(analyst, second_analyst, audit):
    address = f"{audit.get_absolute_url()}judge/"
    assert analyst.get(address).context["item"] != second_analyst.get(address).context["item"]
    page, _ = judge(analyst, audit, dict.fromkeys(["N1", "N2", "N6"], "different"))
    assert analyst.post(f"{audit.get_absolute_url()}undo/", follow=True).context["item"] == page.context["item"]
    assert not Verdict.objects.in_force().exists()


def test_an_audit_answer_overrides_no_verdict(analyst, second_analyst, regional, audit):
    for number in "126":
        steps.say(second_analyst, regional, f"N{number}", "same", f"S{number}")
    _, after = judge(analyst, audit, dict.fromkeys(["N1", "N2", "N6"], "different"))
    assert "It counts for the audit, but it is not saved as a verdict" in after.text
    assert Verdict.objects.count() == 3


def test_two_runs_are_compared_by_subjects(viewer, engine, linked):
    steps.store("Survey", "id,name,district\nZ7,Tofawa Health Clinic,Sumaila\nZ2,Zangomari Hospital,Gaya\n")
    engine.pairs = [("A2", "Z7", "match", 0.9), ("A4", "Z2", "review", 0.4)]
    steps.run_again(linked)
    page = steps.finished(viewer, viewer.get(steps.url("compare-runs", linked, one=2, other=1)))
    assert page.context["comparison"].counts == {"gained": 1, "lost": 1, "held": 1, "released": 2, "kept": 0}
    [(shift, outcomes)] = viewer.get(f"{page.request['PATH_INFO']}?kind=lost").context["rows"]
    assert (shift.left.key, [outcome.label for outcome in outcomes]) == ("A1", ["Match", "Not in the lists"])
    assert (
        "Choose two different runs" in viewer.get(steps.url("compare-runs", linked, one=1, other=1), follow=True).text
    )


def test_the_history_shows_undone_verdicts_and_who_undid_them(analyst, second_analyst, viewer, linked):
    steps.say(analyst, linked, "A2", "same", "B2")
    steps.undo(second_analyst, linked)
    on_case = viewer.get(steps.case(linked, "B2").get_absolute_url()).context["sheet"].history
    assert on_case == viewer.get(steps.url("verdicts", linked)).context["history"]
    assert [(str(v.author), v.answer, v.is_in_force) for v in on_case] == [
        ("second-analyst", "withdrawn", False),
        ("analyst", "same", False),
    ]
