from tests import steps


def test_it_holds_the_matches_and_says_who_decided_each(analyst, linked):
    steps.say(analyst, linked, "A2", "same", "B2")
    by_engine, by_person = steps.crosswalk(analyst, linked)
    assert by_engine == {
        **{"left_id": "A1", "left_name": "Gyaranya Health Post", "left_row": "2"},
        **{"right_id": "B1", "right_name": "Gyaranya Health Post", "right_row": "2"},
        **{"decided_by": "engine", "person": "", "decided_at": ""},
        **{"probability": "0.99", "reason": "The evidence is strong"},
    }
    assert (by_person["right_id"], by_person["decided_by"], by_person["person"]) == ("B2", "person", "analyst")
    assert by_person["decided_at"].endswith("+00:00")


def test_in_one_list_it_numbers_the_groups(viewer, engine):
    source = steps.store("Register", steps.REGISTER + "A5,Kwandarawa,Gaya,\n").source
    engine.pairs = [("A1", "A2", "match", 0.9), ("A2", "A3", "match", 0.9), ("A4", "A5", "match", 0.9)]
    rows = steps.crosswalk(viewer, steps.reconcile(source, source))
    assert [(row["group"], row["left_id"]) for row in rows] == [("1", "A1"), ("1", "A2"), ("2", "A4")]


def test_a_record_is_never_linked_twice_whatever_the_engine_says(viewer, engine, register, survey):
    engine.pairs = [("A1", "B1", "match", 0.8), ("A2", "B1", "match", 0.9)]
    assert steps.links(viewer, steps.reconcile(register, survey)) == [("A2", "B1")]


def test_without_matches_it_is_a_header(viewer, engine, register, survey):
    response = viewer.get(f"{steps.reconcile(register, survey).get_absolute_url()}crosswalk.csv")
    assert response.getvalue().decode("utf-8-sig").startswith("left_id,right_id,left_name,right_name,")


def test_formulas_stay_text_and_the_name_cannot_break_the_header(viewer, engine, survey):
    source = steps.store('Say "x"\r\nSet-Cookie: a', "id,name\n0071,=1+1 Clinic\n").source
    engine.pairs = [("0071", "B1", "match", 0.9)]
    reconciliation = steps.reconcile(source, survey)
    [row] = steps.crosswalk(viewer, reconciliation)
    assert (row["left_id"], row["left_name"]) == ("0071", "'=1+1 Clinic")
    header = viewer.get(f"{reconciliation.get_absolute_url()}crosswalk.csv")["Content-Disposition"]
    assert header == 'attachment; filename="crosswalk-say-x-set-cookie-a-and-survey.csv"'
