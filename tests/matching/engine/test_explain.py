from matching.engine.explain import explain_pairs
from tests.matching.engine.lists import LEXICON, PACK, explained, link, place, sentences


def test_each_factor_is_a_sentence_about_these_records():
    left = place("Tsebarawa Dutse PHC", 0, admin2="Tofa LGA", admin3="Doka")
    right = place("Tsebarrawa Primary Health Centre", 0.35, admin2="Tofa")
    said = sentences(explained(left, right))
    assert said["shared"] == "“Tsebarawa” and “Tsebarrawa” are spelt alike: rare."
    assert said["left_over"] == "Only the left has “Dutse”; nothing contradicts."
    assert said["type"] == "Both are “primary health centre”."
    assert said["admin2"] == "Both are in “Tofa LGA”."
    assert said["distance"] == "350 m apart; no other place is nearer."


def test_words_are_marked_as_they_were_written():
    explanation = explained(place("Gyaranya (Dutse) H.C. II", 0), place("Gyaranya Health Centre I", 0))
    assert [(word.text, word.role, word.agreement, word.rare) for word in explanation.left_words] == [
        ("Gyaranya ", "identifying", "same", True),
        ("(Dutse) ", "identifying", "different", False),
        ("H.C. ", "type", "same", False),
        ("II", "qualifier", "different", False),
    ]


def test_a_hold_gives_its_real_reason_and_marks_its_line():
    explanation = explained(place("Gyaranya Health Post", 0), place("Gyaranya Health Post", 143))
    assert explanation.reason.startswith("The points are too far apart. 143 km apart")
    assert [line.factor for line in explanation.lines if line.holds] == ["distance"]
    assert "map" in explanation.settle


def test_missing_is_a_state_of_its_own():
    explanation = explained(place("Gyaranya Health Post", 0), place("Gyaranya Health Post"))
    distance = next(line for line in explanation.lines if line.factor == "distance")
    assert (distance.missing, distance.weight, distance.sentence) == (True, 0, "Only the left record has a point.")


def test_pairs_explained_together_read_as_they_do_alone():
    left, right = (
        [place("St Bakhita Clinic", 0)],
        [place("Saint Bakhita Hospital", 0.1), place("Bakita Clinic II", 0.2)],
    )
    result = link(left, right)
    asked = [(left[0], right[row["right"]], row["reason"], row["evidence"]) for row in result.pairs.to_dicts()]
    assert len(asked) == 2
    alone = [explain_pairs(PACK, LEXICON, result.context, [one])[0] for one in asked]
    assert explain_pairs(PACK, LEXICON, result.context, asked) == alone
