import json
import logging
import re
from io import StringIO
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from matching import restricting, uploads
from matching.engine.areas import Agreement
from matching.receipts.checking import check, trust
from packs.errors import InputError
from review import erasing
from review.entities import sweeps
from review.find import indexes, memory
from review.find.asking import LAGS, NotReady, find, find_all
from review.find.models import IndexPart, StoredIndex
from review.find.targets import Unknown
from review.models import Entity
from review.receipts import keys
from tests import steps
from tests.matching.engine.lists import FakeEncoder
from tests.review.scorers.lists import village

CLINICS = """id,name,district,ward,phone,code,address
C1,Gyaranya Health Post,Gwale,Dorayi,08031234567,KN-40117,4 Bakinkasuwa Road
C2,Tofawa Clinic,Sumaila,Gala,08095550123,KN-40121,9 Zaria Road
C3,Tofawa Clinic,Daura,Mazoji,08071112222,KT-40122,2 Kofar Street
C4,<b>Rimaye</b> Maternity,Daura,Mazoji,,KT-40127,
"""
NOTE = "Deliver 20 boxes ORS to Gyaranya health post, Gwale LGA, tel +234 803 123 4567"


@pytest.fixture(autouse=True)
def _empty_memory():
    yield
    memory.forget(memory.loaded())


@pytest.fixture
def clinics(db):
    return steps.store("Clinics", CLINICS)


def post(client, stored, url="find", **data):
    return client.post(reverse(url), {"in": f"list-{stored.pk}", **data})


def asked(client, stored, **data):
    post(client, stored, **data)
    steps.work()
    return post(client, stored, **data)


def restrict(stored, *headers):
    restricting.restrict(stored.source, dict.fromkeys(headers, True), stored.mapping, None)
    steps.work()


def command(*arguments):
    call_command("find", *arguments, stdout=(out := StringIO()))
    return out.getvalue()


def test_the_page_waits_for_the_worker_and_then_answers(viewer, clinics):
    assert "The index of Clinics is being built" in viewer.get(reverse("find")).text
    waiting = post(viewer, clinics, text=NOTE).text
    assert "Your answer will appear here" in waiting and f'name="text" value="{NOTE}"' in waiting
    steps.work()
    assert "being built" not in viewer.get(reverse("find"), headers={"HX-Request": "true"}).text
    assert StoredIndex.objects.get().pk in memory.loaded()
    page = post(viewer, clinics, text=NOTE)
    answer = page.context["answer"]
    assert answer.match.id == "C1"
    assert answer.retrieval.index == StoredIndex.objects.get().digest
    for shown in ("Nigeria Data Protection Act, 2023", "Both have “Gyaranya”", 'value="Gwale"', answer.decision_id):
        assert shown in page.text


def test_what_was_understood_can_be_corrected(viewer, clinics):
    assert "They lie in Daura and Sumaila" in asked(viewer, clinics, text="Tofawa Clinic").text
    page = post(viewer, clinics, text="Tofawa Clinic", **{"field.name": "Tofawa Clinic", "field.admin2": "Daura"})
    assert page.context["answer"].match.id == "C3"
    page = post(viewer, clinics, **{"field.name": "Tofawa Clinic", "field.latitude": "north"})
    assert "The latitude cannot be read" in page.text and 'value="Tofawa Clinic"' in page.text


def test_text_stays_text_and_a_question_in_the_address_is_not_read(viewer, clinics):
    page = asked(viewer, clinics, text='Rimaye Maternity, "><script>alert(1)</script>\0')
    assert "<script>alert" not in page.text and "<b>Rimaye" not in page.text and "&lt;b&gt;Rimaye" in page.text
    assert "answer" not in viewer.get(reverse("find", query={"text": "Rimaye"})).context


def test_with_nothing_to_look_in(viewer):
    assert "Nothing to look in yet" in viewer.get(reverse("find")).text
    for key in ("list-7", f"list-{'9' * 30}", "entities-place", "\0"):
        assert re.search("There (is|are) no such", viewer.post(reverse("find"), {"in": key, "text": "x"}).text)


def test_the_receipt_is_that_of_the_answer_and_is_signed_for_an_analyst(analyst, viewer, clinics, caplog):
    caplog.set_level(logging.DEBUG)
    decision_id = asked(analyst, clinics, text=NOTE).context["answer"].decision_id
    file = post(analyst, clinics, "find-receipt", text=NOTE, decision_id=decision_id)
    assert file.json()["decision_id"] == decision_id
    assert check(file.json(), trust(keys.public_keys())) == {}
    assert decision_id in caplog.text
    assert not re.search("123 ?4567|Gyaranya", caplog.text) and not re.search("123 ?4567", file.text)
    assert "signature" not in post(viewer, clinics, "find-receipt", text=NOTE, decision_id=decision_id).json()
    assert "has changed" in post(analyst, clinics, "find-receipt", text=NOTE, decision_id="0" * 64).text


def test_a_batch_answers_each_question_as_it_would_alone(analyst, clinics):
    first, second, third = find_all(analyst.user, clinics, [NOTE, "", {"name": "Tofawa Clinic"}], wait=True)
    assert first.decision_id == find(analyst.user, clinics, NOTE).decision_id
    assert isinstance(second, InputError)
    assert third.decision == "review"


def test_a_restricted_value_cannot_be_probed_for(viewer, analyst):
    """Two lists differ only in what is restricted. Whatever a viewer guesses, they answer alike."""
    header, *rows = CLINICS.splitlines()
    moved = [",".join(row.split(",")[:3] + rows[n - 1].split(",")[3:]) for n, row in enumerate(rows)]
    both = steps.store("One", CLINICS), steps.store("Other", "\n".join([header, *moved]))
    find(viewer.user, both[0], "Tofawa Clinic", wait=True)
    for stored in both:
        restrict(stored, "ward", "phone", "code", "address")
    guesses = {"admin3": "Gala", "phone": "08095550123", "code": "KN-40121", "address": "9 Zaria Road"}
    for field, guess in guesses.items():
        for question in (guess, f"Tofawa Clinic, {guess}", {field: guess}, {"name": "Tofawa Clinic", field: guess}):
            one, other = (find(viewer.user, stored, question, wait=True).as_data() for stored in both)
            for answer in (one, other):
                answer["candidates"] = [each | {"key": 0} for each in answer["candidates"]]
            assert one == other
            assert one["decision"] != "match"
    assert "The phone is restricted" in find(viewer.user, both[0], "Tofawa Clinic 08095550123").notes[0]
    assert not re.search("Zaria|Mazoji|5550123|KN-4|field.phone", asked(viewer, both[0], text="Tofawa Clinic").text)

    answer = find(analyst.user, both[0], "Tofawa Clinic, KN-40121, 9 Zaria Road", wait=True)
    assert answer.match.id == "C2"
    assert not re.search("Zaria|Gala|5550123|40121", json.dumps(answer.receipt))
    assert "Gala" not in json.dumps(find(analyst.user, both[0], "Tofawa Clinic, Gala").receipt)


def test_the_worker_builds_each_current_lists_index_unasked(viewer, analyst, clinics):
    restrict(clinics, "phone")
    for _ in range(2):
        indexes.refresh()
        steps.work()
    assert sorted(StoredIndex.objects.values_list("hides", "status")) == [(False, "done"), (True, "done")]
    assert find(viewer.user, clinics, "Gyaranya").match.values.keys() == {"name", "admin2", "admin3", "code", "address"}
    assert "phone" in find(analyst.user, clinics, "Gyaranya").match.values


def test_a_new_lexicon_makes_a_new_index_and_the_old_one_serves_meanwhile(analyst, clinics):
    before = find(analyst.user, clinics, "GYR", wait=True)
    version = StoredIndex.objects.get().lexicon_version
    text = version.text.replace("abbreviations:\n", "abbreviations:\n  - {token: gyr, expands_to: [gyaranya]}\n", 1)
    version.lexicon.versions.create(number=2, text=text, base=version.base, digest="", message="GYR")
    meanwhile = find(analyst.user, clinics, "GYR")
    assert (meanwhile.decision_id, meanwhile.notes) == (before.decision_id, [LAGS])
    steps.work()
    after = find(analyst.user, clinics, "GYR")
    assert (before.decision, after.match.id, LAGS in after.notes) == ("no_match", "C1", False)
    assert StoredIndex.objects.count() == 1


def test_the_encoder_adds_a_channel_and_encodes_each_name_once(analyst, clinics, settings, monkeypatch):
    plain, encoded, encoder = find(analyst.user, clinics, "Gyaranya", wait=True), [], FakeEncoder()
    counting = SimpleNamespace(digest="fake", encode=lambda texts: encoded.extend(texts) or encoder.encode(texts))
    monkeypatch.setattr("review.find.building.load_encoder", lambda name: counting)
    settings.ARCHE_ENCODER = "fake"
    answer = find(analyst.user, clinics, "Gyaranya", wait=True)
    assert "encoder" in answer.retrieval.channels and answer.retrieval.model != plain.retrieval.model
    assert answer.match.evidence["shared"] == plain.match.evidence["shared"]
    version = StoredIndex.objects.get().lexicon_version
    version.lexicon.versions.create(number=2, text=version.text, base=version.base, digest="", message="Again")
    find(analyst.user, clinics, "Gyaranya", wait=True)
    assert StoredIndex.objects.get().lexicon_version.number == 2
    assert encoded.count("Tofawa Clinic") == 1


def test_a_restricted_point_or_district_tells_a_viewer_nothing(viewer):
    stored = steps.store("National", steps.NATIONAL)
    restrict(stored, "latitude", "district")
    right, wrong = (
        find(
            viewer.user,
            stored,
            {"name": "Gyaranya", "latitude": north, "longitude": 8.96, "admin2": district},
            wait=True,
        )
        for north, district in ((11.53, "Sumaila"), (13.04, "Daura"))
    )
    assert right.as_data() == wrong.as_data()
    assert not re.search("Sumaila|11.53", asked(viewer, stored, text="Gyaranya").text)


def test_a_failed_index_says_so(viewer, clinics, monkeypatch):
    monkeypatch.setattr("matching.find.index.build", lambda *arguments, **options: [0] * 10**15)
    assert "could not be built. The worker ran out of memory." in asked(viewer, clinics, text="Gyaranya").text


def test_an_entity_answers_to_each_of_its_names_and_follows_the_verdicts(analyst, linked):
    assert find(analyst.user, "entities-place", "Tofawa Clinic", wait=True).decision != "no_match"
    steps.say(analyst, linked, "A4", "same", "B4")
    assert LAGS in find(analyst.user, "entities-place", "Zangomari Hospital").notes
    answer = find(analyst.user, "entities-place", "Zangomari Hospital", wait=True)
    entity = Entity.objects.get(memberships__subject=steps.case(linked, "A4").subject_id)
    assert (answer.match.id, answer.match.label, LAGS in answer.notes) == (str(entity), "Kwandarawa Dispensary", False)
    assert (
        entity.get_absolute_url() in analyst.post(reverse("find"), {"in": "entities-place", "text": "Zangomari"}).text
    )


@pytest.mark.parametrize("how", ["withdrawn", "deleted"])
def test_a_source_that_goes_takes_its_vectors_with_it(admin, linked, how):
    survey, register = linked.right_source.current_list(), linked.left_source.current_list()
    for target in (survey, "entities-place"):
        assert find(admin.user, target, "Zangomari Hospital", wait=True).match
    find(admin.user, register, "Gyaranya", wait=True)
    gone = set(StoredIndex.objects.exclude(target=f"list-{register.pk}").values_list("pk", flat=True))
    assert len(gone) == 2 and gone <= set(memory.loaded())

    uploads.withdraw(survey, admin.user) if how == "withdrawn" else erasing.request(survey.source, admin.user)
    assert not IndexPart.objects.filter(index__in=gone).exists() and gone.isdisjoint(memory.loaded())
    assert StoredIndex.objects.get().lists == [register.pk]
    with pytest.raises(Unknown):
        find(admin.user, survey, "Zangomari Hospital")
    with pytest.raises(NotReady):
        find(admin.user, "entities-place", "Zangomari Hospital")
    steps.work()
    if sweeps.latest():
        assert find(admin.user, "entities-place", "Zangomari", wait=True).decision == "no_match"


def test_a_process_forgets_an_index_that_another_has_removed(viewer, clinics, monkeypatch):
    find(viewer.user, clinics, "Gyaranya", wait=True)
    pk = StoredIndex.objects.get().pk
    StoredIndex.objects.all().delete()
    monkeypatch.setattr(memory, "CHECK_SECONDS", 0)
    assert pk in memory.loaded()
    viewer.get(reverse("sources"))
    assert pk not in memory.loaded()


def test_the_command_needs_no_worker_and_prints_words_or_json(viewer, clinics):
    words = command(NOTE)
    for said in ("Match. The evidence is strong.", "Nigeria Data Protection Act", "Shared words: Both have", "k = "):
        assert said in words
    assert "4567" not in words
    data = json.loads(command("--in", "clinics", "--json", "--field", "name=Tofawa Clinic", "--field", "admin2=Daura"))
    assert (data["decision"], data["candidates"][0]["id"]) == ("match", "C3")
    assert data["decision_id"] == find(viewer.user, clinics, "Tofawa Clinic, Daura").decision_id
    restrict(clinics, "phone")
    assert "No match" in command("--as", "viewer", "08031234567")


def test_the_commands_refusals(register, survey):
    for arguments, cause in {
        ("Gyaranya",): 'Say where to look, with --in: "Register", "Survey"',
        ("--in", "Census", "Gyaranya"): "There is nothing called 'Census'",
        ("--in", "Survey"): "Give either some text, or fields",
        ("--in", "Survey", "--field", "beds=4"): "no field 'beds'",
        ("--as", "nobody", "Gyaranya"): "Nobody has the username",
    }.items():
        with pytest.raises(CommandError, match=cause):
            command(*arguments)


def test_the_prefixes_of_one_source_do_not_count_among_the_entities(analyst):
    def listed(mark, numbers, prefix="", suffix=""):
        rows = [f"{mark}{n},{prefix}{village(n)} Clinic,{prefix}{village(100 + n % 6)}{suffix}\n" for n in numbers]
        return steps.store(mark, "id,name,state\n" + "".join(rows)).source

    steps.reconcile(listed("D", range(18), "kn ", " State"), listed("S", range(12, 60)))
    answer = find(analyst.user, "entities-place", {"name": f"{village(3)} Clinic", "admin1": village(103)}, wait=True)
    assert (answer.decision, answer.notes) == ("match", [])
    assert answer.candidates[0].evidence["admin1"] == Agreement.SAME
    as_listed = {"name": f"kn {village(3)} Clinic", "admin1": village(103)}
    assert find(analyst.user, "entities-place", as_listed).decision == "match"
