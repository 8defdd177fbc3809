"""Evidence that depends on the other records of the lists."""

import random

import pytest

from matching.engine.explain import explain
from matching.engine.job import Job
from matching.engine.pipeline import Run, run
from matching.matcher import Matcher
from packs.errors import InputError
from packs.lexicon import Entry, Lexicon, shipped_lexicon
from packs.pack import load_pack
from tests.matching.engine.lists import FakeEncoder, decided, frame, pair, village


def job_of(name, left, right=None, lexicon=None, **options):
    pack = load_pack(name)
    return Job(pack, lexicon or shipped_lexicon(pack), frame(left), right and frame(right), **options)


def evidence_of(job):
    """By the two positions, in either order within one list."""
    rows = Run(job).ranked().select("left", "right", "evidence").rows()
    return {(a, b): terms for x, y, terms in rows for a, b in [(x, y), (y, x)][: 1 + (job.right is None)]}


def lines(job, a, b):
    result, right = run(job), job.left if job.right is None else job.right
    row = pair(result, a, b) if pair(result, a, b)["reason"] else pair(result, b, a)
    records = job.left.row(a, named=True), right.row(b, named=True)
    told = explain(job.pack, job.lexicon, result.context, *records, row["reason"], row["evidence"])
    return {line.label: line.sentence for line in told.lines}


def test_a_pair_ranks_below_a_better_neighbour():
    left = [{"name": "Zorba desk lamp"}, {"name": "Zorba desk lamp shade"}]
    terms = evidence_of(job_of("product", left, [{"name": "Zorba desk lamp"}]))
    assert terms[0, 0]["name.lower_rank"] == 1
    assert terms[1, 0]["name.lower_rank"] < terms[1, 0]["name.higher_rank"] == 1


def test_prices_in_another_currency_agree():
    left = [{"name": f"{village(n)} lamp", "price": str(10 + n)} for n in range(30)]
    right = [{"name": f"{village(n)} lamp", "price": str((10 + n) * (1500 if n else 150))} for n in range(30)]
    job = job_of("product", left, right)
    terms = evidence_of(job)
    assert (terms[5, 5]["price.ratio"], terms[0, 0]["price.ratio"]) == pytest.approx((1, 0.1))
    assert "usually being 1,500 times the other's" in lines(job, 5, 5)["Price"]


def loosely(numbers, chance, extras):
    return {"name": [" ".join([village(n), village(n + 2000), *chance.sample(extras, 2)]) for n in numbers]}


@pytest.mark.parametrize("shared", [0, 150])
def test_a_bare_map_matches_loose_text_and_no_strangers(shared):
    chance = random.Random(1)
    left = loosely(range(200), chance, ["lamp", "desk", "steel", "folding", "kit"])
    right = loosely(range(200 - shared, 400 - shared), chance, ["boxed", "new", "offer", "import", "sale"])
    found = Matcher.from_similarities({"name": ["token_set"]}).predict(left, right).filter(decision="match")
    assert all(a - b == 200 - shared for a, b in found.select("left_id", "right_id").rows())
    assert found.height >= 0.8 * shared


def work(title, subjects=None, name="Quill, Zorba"):
    return {"name": name, "title": title, "subjects": subjects}


EAGER = {"base": 20, "within_one_list": 0, "overlap": 1, "curves": {"narrows": {"at": [0, 1], "weight": [0, 0]}}}
WORKS = [
    work("Ferns of the Tiv hills"),
    work("Ferns of the Tiv hills, revised", "Bracken"),
    work("Spores", "Bracken"),
    work("Sonata for flutes", "Music"),
    work("Ferns of the Tiv hills", "Music", name="Plog, Nuz"),
]


def test_a_missing_field_is_imputed_from_the_nearest_records_of_the_name():
    job = job_of("catalogue", WORKS)
    terms = evidence_of(job)
    assert terms[0, 2]["subjects.rare_words"] is None
    assert terms[0, 2]["subjects.imputed_rare_words"] > 0.7 > 0.3 > terms[0, 3]["subjects.imputed_rare_words"]
    assert terms[1, 2]["subjects.imputed_rare_words"] is None
    assert lines(job, 0, 1)["Subjects (imputed)"].startswith("Imputed, where a record has none")


def test_a_record_does_not_stand_in_for_the_other_of_its_pair():
    assert evidence_of(job_of("catalogue", WORKS[:2]))[0, 1]["subjects.imputed_rare_words"] is None
    both_lacking = evidence_of(job_of("catalogue", [*WORKS[:2], work("Ferns again")]))
    assert both_lacking[0, 2]["subjects.imputed_rare_words"] is None


def test_an_imputed_field_clears_no_hold():
    result = run(job_of("catalogue", WORKS[:2], [WORKS[2]], weights=EAGER))
    row = pair(result)
    assert row["evidence"]["subjects.imputed_rare_words"] == 1
    assert (row["decision"], row["reason"]) == ("review", "unconfirmed")
    assert pair(result, 1, 0)["decision"] == "match"


def test_an_encoder_gives_each_field_and_the_whole_record_a_meaning():
    terms = evidence_of(job_of("catalogue", [*WORKS[:2], work("Spores", "Ferns")], encoder=FakeEncoder()))
    assert (terms[1, 2]["subjects.rare_words"], terms[1, 2]["subjects.encoder"]) == (0, 1)
    assert terms[0, 2]["subjects.imputed_encoder"] == 1
    assert terms[0, 1]["title+subjects+genres+attribution+provision.encoder"] > 0.5


def test_an_interaction_is_a_harmonic_mean():
    terms = evidence_of(job_of("catalogue", [WORKS[0], WORKS[1] | {"name": "Quill, Z."}]))[0, 1]
    name, title = terms["letters.person_name"], terms["title.rare_words"]
    assert 0 < name < 1 and 0 < title < 1
    assert terms["title.with_letters_person_name"] == pytest.approx(2 / (1 / name + 1 / title), abs=0.002)


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        ({"name": {"by": ["exact"], "interacts": ["name.exact"]}}, "no earlier term 'name.exact'"),
        ({"name": ["found_words"]}, "look for one side in another"),
        ({"name~title": {"by": ["exact"], "imputes": True}}, "compared with itself"),
    ],
)
def test_an_option_that_cannot_apply_is_refused(declared, message):
    with pytest.raises(InputError, match=message):
        Matcher.from_similarities(declared)


def people(first, last, count=400):
    """The second list replaces every `first`th given name and every `last`th surname."""

    def person(n, given, surname):
        born = f"{1940 + n % 60}-{n % 12 + 1}-{n % 28 + 1}"
        return {"name": f"{village(given)} {village(surname)}", "birth_date": born, "address": f"{n} {village(n)} Road"}

    left = [person(n, 7 * n, 7 * n + 5000) for n in range(count)]
    changed = [(n, 7 * n + 9003 * (n % first == 1), 7 * n + 5000 + 9003 * (n % last == 2)) for n in range(count)]
    return run(job_of("person", left, [person(*each) for each in changed]))


def test_many_twins_are_still_held():
    result = people(first=8, last=1000)
    assert len(decided(result, "review")) > 40
    assert "unreliable" not in result.context


def test_lists_that_replace_any_name_at_random_are_not_held_for_it():
    result = people(first=8, last=8)
    assert len(decided(result, "match")) == 400
    assert result.context["unreliable"]["name.no_other_name"] == pytest.approx(0.25, abs=0.03)


def test_an_edit_to_a_packs_lexicon_reaches_the_fields_that_borrow_another():
    def street(one, other, *added):
        lexicon = Lexicon.of([*shipped_lexicon(load_pack("organisation")).entries, *added])
        lists = ([{"name": "Quill", "address": address}] for address in (one, other))
        return evidence_of(job_of("organisation", *lists, lexicon))[0, 0]["street.near_words"]

    short, long = "4 Abw Rd", "4 Ahmadu Bello Road"
    assert street(short, long) < 0.5
    assert street(short, long, Entry("abbreviations", "abw", ("ahmadu bello",))) == 1
    assert street("4 Zorba Cl", "4 Zorba Close") == 1
    assert street("4 Zorba Cl", "4 Zorba Cluster", Entry("abbreviations", "cl", ("cluster",))) == 1
