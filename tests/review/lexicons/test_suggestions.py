import pytest

from review.lexicons.models import Edit
from tests import steps

PLACES = ["Gyaranya", "Kwandarawa", "Zangomari", "Tofawa", "Bagwaro", "Rumbuki", "Yankatsari", "Dalawa"]


@pytest.fixture
def habitual(db):
    """One list writes "Vty" for "Veterinary" in half its names, and calls Sumaila "Takai"."""
    left, right = "id,name,district\n", "id,name,district\n"
    for n, place in enumerate(PLACES):
        left += f"A{n},{place} {'Veterinary ' * (n < 3)}Clinic,{'Sumaila' if n > 3 else 'Gaya'}\n"
        right += f"B{n},{place} {'Vty ' * (n < 3)}Clinic,{'Takai' if n > 3 else 'Gaya'}\n"
    return steps.reconcile(steps.store("Register", left).source, steps.store("Survey", right).source)


def suggested(hands):
    return {str(each["entry"]): each for each in hands.settled("suggestions/").context["suggestions"]}


def test_a_suggestion_shows_its_pairs_and_waits_for_a_person(amina, habitual):
    found = suggested(amina)["“vty” stands for “veterinary”"]
    study = amina.get("suggestions/").context["study"]
    assert "Gyaranya Vty Clinic" in amina.get(f"studies/{study.pk}/suggestions/{found['number']}/").text
    assert not Edit.objects.exists()
    amina.post("entry/save/", **found["cells"])
    assert suggested(amina)["“vty” stands for “veterinary”"]["accepted"]


def test_a_dismissed_suggestion_stays_away_for_everyone_until_restored(amina, bello, habitual):
    alias = "“Sumaila” is the same area as “Takai”"
    amina.post("suggestions/dismiss/", **suggested(amina)[alias]["cells"])
    assert alias not in suggested(bello)
    [dismissal] = bello.get("suggestions/").context["dismissals"]
    bello.post("suggestions/restore/", dismissal=dismissal.pk)
    assert alias in suggested(bello)


def test_a_learned_alias_can_be_refused(amina, habitual):
    [alias] = amina.get("areas/").context["aliases"]
    amina.save(alias["left"], alias["right"], "distinct_areas")
    assert "Refused" in amina.get("areas/").text
    amina.publish()
    steps.run_again(habitual)
    assert amina.get("areas/").context["aliases"] == []
