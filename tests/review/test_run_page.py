import re

from tests import steps


def figures(page):
    return re.findall(r'href="([^"]+)"><b>(\d+)</b> <span>([^<]+)', page.text)


def test_it_accounts_for_every_record_of_both_lists_and_each_can_be_browsed(viewer, linked):
    shown = figures(viewer.get(linked.get_absolute_url()))
    assert [(count, label) for _, count, label in shown] == 2 * [
        ("1", "Matched"),
        ("2", "In review"),
        ("1", "Without counterpart"),
    ]
    browsed = [[row["case"].record.key for row in viewer.get(url).context["rows"]] for url, _, _ in shown]
    assert browsed == [["A1"], ["A2", "A3"], ["A4"], ["B1"], ["B2", "B3"], ["B4"]]


def test_a_list_against_itself_is_accounted_for_once(viewer, deduped):
    shown = [(count, label) for _, count, label in figures(viewer.get(deduped.get_absolute_url()))]
    assert shown == [("2", "Has a duplicate"), ("1", "In review"), ("1", "Without duplicate")]
    assert viewer.get(f"{deduped.get_absolute_url()}records/right/matched/").status_code == 404


def test_it_says_when_a_source_has_a_newer_list(viewer, linked):
    assert "newer list" not in viewer.get(linked.get_absolute_url()).text
    steps.store("Survey", steps.SURVEY)
    assert "There is a newer list of Survey" in viewer.get(linked.get_absolute_url()).text
