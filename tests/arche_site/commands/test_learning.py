import polars as pl
import pytest
import yaml

from arche_site.cli import main
from tests.matching.engine.learning.stock import SIMILARITIES, stock


@pytest.fixture
def link(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    left, right, said = stock(150)
    for name, table in (("left", left), ("right", right), ("verdicts", said[:100])):
        table.write_csv(f"{name}.csv")
    fields = {name: {"label": name.title(), "kind": "text"} for name in SIMILARITIES}
    pack = {"title": "Stock", "noun": "item", "label": "name", "fields": fields, "similarities": SIMILARITIES}
    (tmp_path / "stock.yaml").write_text(yaml.safe_dump(pack, sort_keys=False))
    true = set(said.filter(verdict="same")["left_id"])

    def run(*options):
        """What it said, and how many of its matches are false; None if it refused."""
        failed = main(["link", "left.csv", "right.csv", "--pack", "stock.yaml", "--out", "pairs.csv", *options])
        matched = set() if failed else set(pl.read_csv("pairs.csv").filter(decision="match")["left_id"])
        return capsys.readouterr().err, None if failed else len(matched - true)

    return run


def test_link_learns_from_verdicts_says_so_and_can_keep_the_scorer(link):
    said, wrong = link("--verdicts", "verdicts.csv", "--save-scorer", "scorer.json")
    assert "learned from 100 answers" in said
    assert wrong == 0
    said, wrong = link("--scorer", "scorer.json")
    assert "The given one" in said
    assert wrong == 0


def test_without_learning_verdicts_only_bind(link):
    said, wrong = link("--verdicts", "verdicts.csv", "--no-learning")
    assert "Scorer: The unlabelled weights." in said
    assert 10 < wrong < link()[1]


def test_a_threshold_that_is_given_is_kept(link):
    assert "matches at 0.93." in link("--verdicts", "verdicts.csv", "--match-at", "0.93")[0]


def test_undone_verdicts_in_the_log_do_not_count(link):
    pl.read_csv("verdicts.csv").with_columns(in_force=pl.lit("no")).write_csv("verdicts.csv")
    assert link("--verdicts", "verdicts.csv")[1] == link()[1]


def test_a_file_that_is_no_scorer_is_refused(link):
    said, wrong = link("--scorer", "left.csv")
    assert wrong is None
    assert "left.csv: This is no scorer" in said
