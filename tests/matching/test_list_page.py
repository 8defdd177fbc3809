from tests import steps


def test_it_pages_through_the_records(viewer):
    stored = steps.store("Long", "name\n" + "\n".join(f"Clinic number {number}" for number in range(120)))
    rows = viewer.get(f"{stored.get_absolute_url()}?page=3").context["records"].rows
    assert [record.label for record, _ in rows] == [f"Clinic number {number}" for number in range(100, 120)]


def test_rows_with_a_problem_are_kept_and_can_be_listed(viewer):
    stored = steps.store("Faulty", "id,name,district\n7,Tofawa Clinic,Gaya\n9,,Gaya\n")
    page = viewer.get(f"{stored.get_absolute_url()}?problems")
    assert stored.size == 2
    assert "The name is missing" in page.text
    assert "Tofawa" not in page.text


def test_a_list_is_not_shown_before_it_is_stored(viewer):
    waiting = steps.queue_list("Register", steps.REGISTER)
    assert "Waiting for a worker" in viewer.get(waiting.get_absolute_url()).text
    assert "Waiting" in viewer.get("/lists/").text
