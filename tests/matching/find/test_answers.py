import math

import numpy as np
import polars as pl
import pytest

from matching.engine.job import Job
from matching.engine.pipeline import Run
from matching.find.retrieval import K
from matching.receipts.checking import Fault, check
from packs.lexicon import shipped_lexicon
from packs.pack import load_pack
from tests.matching.engine.lists import FakeEncoder
from tests.matching.find.register import PLACE, REGISTER, ask, finder, offered, usual


@pytest.mark.parametrize(
    ("question", "decision", "ids", "reason"),
    [
        ("Gyaranya", "match", ["F1"], "evidence"),
        ("Giaranya HP, Gwale", "match", ["F1"], "evidence"),
        ("KN-40121", "match", ["F5"], "evidence"),
        ("Tofawa Clinic, Daura", "match", ["F6"], "evidence"),
        ("Tofawa Clinic 11.5402, 8.9702", "match", ["F5"], "evidence"),
        ("Tofawa Clinic", "review", ["F5", "F6"], "rival"),
        ("Gyaranya health post, Katsina", "review", ["F1"], "area"),
        ("Gyaranya health post, Lagos", "review", ["F1"], "area"),
        ("Gyaranya health post, 12.5, 8.49", "review", ["F1"], "too_far"),
        ("Gyaranya health post, code KN-49999", "review", ["F1"], "code"),
        ("Gyaranya health post annex", "review", ["F1"], "part"),
        ("General Hospital, Daura", "review", ["F4"], "common_words"),
        ("Bakinkasuwa Health Post, Gwale", "no_match", [], "weak"),
    ],
)
def test_decisions(question, decision, ids, reason):
    answer = ask(question)
    assert (*offered(answer), answer.candidates[0].reason) == (decision, ids, reason)
    assert bool(answer.settle) == (decision == "review")
    assert list(check(answer.receipt, {})) == [Fault.UNSIGNED]


def test_the_evidence_speaks_of_the_question_and_adds_up():
    best = ask("Gyaranya health post, Gwale LGA, 11.98, 8.49").match
    said = {line.label: line.sentence for line in best.explanation.lines}
    assert said["Shared words"] == "Both have “Gyaranya”: rare."
    assert said["Distance"] == "64 m apart; no other place is nearer."
    odds = sum(line.weight for line in best.explanation.lines)
    assert 1 / (1 + math.exp(-odds)) == pytest.approx(best.probability, abs=1e-3)
    assert ask("Gyaranya annex").reason.endswith("Only the question says “Annex”.")


def test_a_rounded_point_is_not_held_against_the_place_that_it_is_near():
    rounded, exact = (ask(f"Kwandarawa, {point}").candidates[0] for point in ("11.9, 9.0", "11.90001, 9.00001"))
    assert rounded.evidence["distance"] == pytest.approx(exact.evidence["distance"], abs=0.01)
    assert rounded.probability > exact.probability + 0.05


def test_a_match_by_name_alone_says_so():
    assert ask("Gyaranya").notes[0].startswith("Only the name was compared.")
    assert ask("Gyaranya, Gwale").notes == []


def test_a_generic_name_is_a_review_that_says_what_is_missing():
    answer = ask("General Hospital")
    assert offered(answer) == ("review", ["F2", "F3", "F4"])
    assert answer.reason == "“General Hospital” has no word that tells one from another."
    assert answer.settle.startswith(
        "3 records fit. They lie in Kano (2) and Katsina. Add the state or region, district"
    )
    assert {"admin2", "latitude", "code"} <= set(answer.missing)


def test_so_is_one_that_is_only_part_of_many_names():
    towns = [
        f"{start}{end}" for start in ("Zango", "Kwari", "Dambo", "Tsani") for end in ("mari", "kuta", "fada", "wuro")
    ]
    names = [f"{town} {town[::-1]} General Hospital" for town in towns]
    answer = finder(pl.DataFrame({"id": towns, "name": names, "admin2": towns})).ask("Hospital")
    assert (answer.decision, answer.missing) == ("review", ["admin2"])
    assert "16 records fit" in answer.settle and "and 11 more" in answer.settle
    assert list(check(answer.receipt, {})) == [Fault.UNSIGNED]


def test_no_match_is_only_among_the_candidates():
    answer = ask("Bakinkasuwa Health Post, Gwale, 11.9, 8.4")
    found = answer.retrieval
    assert answer.reason == f"No match among the {found.k} candidates retrieved."
    assert list(found.channels) == ["vector", "word", "area", "point", "nearby"]
    assert found.filters == {"areas": {"admin2": "Gwale"}, "hidden": []}
    assert answer.receipt["pins"]["retrieval"]["index"] == found.index == usual().index.digest


def test_an_answer_with_no_candidate_has_a_receipt_of_its_own():
    answer = ask("Xqzv")
    assert (answer.decision, answer.retrieval.k, answer.receipt["right"]["fields"]) == ("no_match", 0, {})
    assert list(check(answer.receipt, {})) == [Fault.UNSIGNED]
    assert answer.decision_id != ask("Xqzw").decision_id


def test_the_id_follows_the_content_and_not_the_order_of_rows():
    question = "Tofawa Clinic, Kano"
    assert finder(REGISTER.reverse()).ask(question).decision_id == ask(question).decision_id
    assert finder(REGISTER.head(11)).ask(question).decision_id != ask(question).decision_id


def crowd(count, name, district):
    syllables = ["ba", "ko", "mi", "su", "ze", "lu", "fa", "di"]
    words = ["".join(syllables[n // 8**k % 8] for k in range(4)) for n in range(count)]
    rows = [
        (f"C{n}", name.format(word.title()), "Kano", district or f"District {word}") for n, word in enumerate(words)
    ]
    return pl.DataFrame(rows, schema=["id", "name", "admin1", "admin2"], orient="row")


def test_a_word_that_is_common_in_the_list_stays_common():
    records = pl.concat(
        [REGISTER, crowd(2000, "{} Clinic", "Bichi"), crowd(55, "Gyaranya {} Post", "")], how="diagonal"
    )
    answer = finder(records).ask("Gyaranya Health Post")
    assert answer.retrieval.k < 25
    assert answer.candidates[0].evidence["rarest"] < 0.75 <= ask("Gyaranya Health Post").match.evidence["rarest"]
    assert (answer.decision, answer.candidates[0].id) == ("review", "F1")
    assert [hold["reason"] for hold in answer.receipt["holds"]] == ["common_words"]


def test_a_namesake_that_was_not_retrieved_still_counts():
    alone = pl.DataFrame({"id": ["M1"], "name": ["Grace Clinic"], "admin1": ["Kano"], "admin2": ["Gwale"]})
    question = {"name": "Grace Clinic", "admin2": "Gwale"}

    def decided(records):
        each = finder(pl.concat([REGISTER, records], how="diagonal"))
        outcome = each.decider.decide(question, np.flatnonzero(each.index.records["id"] == "M1"), np.ones(1, bool))
        return outcome.evidence_of(0)["unique_name"], int(outcome.decided.decision[0])

    assert decided(alone) == (2, 2)
    assert decided(pl.concat([alone, alone.with_columns(id=pl.lit("M2"))])) == (0, 1)


@pytest.mark.parametrize("pack", [PLACE, load_pack("person"), load_pack("organisation"), load_pack("product")])
def test_the_evidence_is_that_of_a_run_on_the_whole_list(pack):
    records = pl.concat([REGISTER, crowd(300, "{} Clinic", "Bichi"), crowd(9, "Tofawa {}", "Sumaila")], how="diagonal")
    records = records.select("id", *(field.name for field in pack.fields if field.name in records))
    pairs, each = Run(Job(pack, shipped_lexicon(pack), records, records)).ranked(), finder(records, pack)
    for row in (0, 4, 6, 9):
        record = {name: value for name, value in records.row(row, named=True).items() if name != "id"}
        found = next(c.evidence for c in each.ask(record).candidates if c.key == row)
        (whole,) = pairs.filter(left=row, right=row)["evidence"]
        terms = [term for term in found if term not in ("rival", "circumstances")]
        assert {term: found[term] for term in terms} == pytest.approx({term: whole[term] for term in terms}, abs=2e-3)


def test_a_vector_proposes_but_never_clears_the_gate():
    class Sure(FakeEncoder):
        def encode(self, texts):
            return np.ones((len(texts), 4), np.float32) / 2

    answer = finder(encoder=Sure()).ask("Xqzv")
    assert all(each.evidence["rarest"] == 0 for each in answer.candidates)
    assert answer.retrieval.channels["encoder"] == answer.retrieval.k == K["encoder"]
    assert answer.match is None and [hold["reason"] for hold in answer.receipt["holds"]] == ["common_words"]
    assert (answer.retrieval.index, answer.retrieval.model) != (
        ask("Xqzv").retrieval.index,
        ask("Xqzv").retrieval.model,
    )


def test_a_restricted_field_enters_no_vector():
    records = REGISTER.with_columns(other_names=pl.when(pl.col("id") == "F7").then(pl.lit("Bakinkasuwa")))
    assert offered(finder(records).ask("Bakinkasuwa")) == ("match", ["F7"])
    restricted = finder(records, restricted=["other_names"])
    assert restricted.ask("Bakinkasuwa").retrieval.k == 0
    assert np.array_equal(restricted.index.names.features, usual().index.names.features)


@pytest.mark.parametrize(
    ("name", "records", "question"),
    [
        (
            "person",
            {"name": ["Amina Yusuf", "Amina Yusuf"], "birth_date": ["1980-03-04", "1991-11-20"]},
            "Amina Yusuf, 1980-03-04",
        ),
        (
            "organisation",
            {"name": ["Zenara Pharma Ltd", "Kobo Supplies"], "city": ["Kano", "Jos"]},
            "Zenara Pharma Limited, Kano",
        ),
        ("product", {"name": ["Amoxil 250 mg capsules", "Coartem 20 mg tablets"]}, "AMOXIL capsules 250mg"),
        (
            "publication",
            {"title": ["Linking health facility lists", "Malaria in Kano"]},
            "Linking health facility lists",
        ),
        ("address", {"address": ["12 Zaria Road", "7 Bompai Close"], "city": ["Kano", "Kano"]}, "12 Zaria Rd, Kano"),
        (
            "publication",
            {"title": ["Lists, linked", "Lists"], "year": ["2019", "2020"]},
            "Lists, linked, A. Bello, 2019",
        ),
        ("catalogue", {"name": ["Achebe, Chinua", "Soyinka, Wole"]}, "Achebe, Chinua"),
    ],
)
def test_every_pack(name, records, question):
    answer = finder(pl.DataFrame({"id": ["A", "B"]} | records), load_pack(name)).ask(question)
    assert offered(answer)[1] == ["A"]
    assert answer.candidates[0].explanation.lines
    assert list(check(answer.receipt, {})) == [Fault.UNSIGNED]


def test_a_list_with_nothing_to_go_by():
    for records in (REGISTER.head(0), REGISTER.select("id", name=pl.lit(None, pl.String))):
        assert finder(records).ask("Gyaranya, Gwale, 11.98, 8.49").decision == "no_match"
