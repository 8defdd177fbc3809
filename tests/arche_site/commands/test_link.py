"""link, dedupe, evaluate and count-words."""

import csv
import subprocess
import sys
from pathlib import Path

import pytest

from arche_site.cli import main

LEFT = """id,name,district,lat,lon
007,Gyaranya Health Post,Tofa,12.05,8.27
008,General Hospital,Rano,11.55,8.58
009,=Tsebarawa Clinic,Rano,11.60,8.60
"""
RIGHT = """code;facility name;lga;latitude;longitude
a;GYARANYA HP;Tofa LGA;12,0501;8,27
b;General Hospital;Rano LGA;11,55;8,58
c;Zakirai Dispensary;Tofa LGA;12,2;8,3
"""
LINK = "link left.csv right.csv --out pairs.csv"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("left.csv").write_text(LEFT)
    Path("right.csv").write_text(RIGHT)


def written(command, name="pairs.csv"):
    assert main(command.split()) == 0
    with Path(name).open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def decisions(command):
    return {(row["left_id"], row["right_id"]): row["decision"] for row in written(command)}


def test_link_accounts_for_every_record(capsys):
    assert decisions(LINK) == {
        ("007", "a"): "match",
        ("008", "b"): "review",
        ("009", ""): "no_match",
        ("", "c"): "no_match",
    }
    assert "left.csv: 3 records; 1 matched, 1 in review, 1 without counterpart." in capsys.readouterr().err


def test_the_file_gives_the_reason_the_names_as_text_and_the_evidence():
    match, review, alone, _ = written(LINK)
    assert list(match)[:7] == ["left_id", "right_id", "decision", "probability", "reason", "left_name", "right_name"]
    assert (float(match["distance_km"]), match["right_name"]) == (0.011, "GYARANYA HP")
    assert float(match["shared_weight"]) > 2
    assert review["reason"] == "Nothing distinctive agrees"
    assert alone["left_name"] == "'=Tsebarawa Clinic"


def test_dedupe_links_the_duplicates():
    Path("one.csv").write_text(LEFT + "010,Gyaranya H/P,Tofa,12.05,8.27\n")
    found = decisions("dedupe one.csv --out pairs.csv")
    assert [sorted(pair) for pair in found if found[pair] == "match"] == [["007", "010"]]
    assert found["008", ""] == "no_match"


def test_verdicts_bind_the_result():
    Path("said.csv").write_text("left_id,right_id,verdict\n008,b,same\n007,,none\n")
    found = decisions(f"{LINK} --verdicts said.csv")
    assert {pair for pair in found if all(pair)} == {("008", "b")}
    assert found["008", "b"] == "match"


def test_verdicts_are_read_as_other_programs_write_them():
    Path("left.csv").write_text(LEFT.replace("00", ""))
    Path("said.csv").write_text("Left-ID;Right ID;Verdict\n8.0;b;Same\n7.0;NA;none\n")
    assert {pair for pair in decisions(f"{LINK} --verdicts said.csv") if all(pair)} == {("8", "b")}


def test_counts_from_ones_own_lists_are_used():
    Path("own.csv").write_text("name\n" + "Gyaranya Health Post\n" * 200)
    assert main(["count-words", "own.csv", "--out", "own.parquet"]) == 0
    assert float(written(f"{LINK} --counts own.parquet")[0]["shared_weight"]) < float(written(LINK)[0]["shared_weight"])


def test_another_lexicon_is_used():
    Path("mine.yaml").write_text("generic_tokens: [gyaranya, health, post, hp]\n")
    assert decisions(f"{LINK} --lexicon mine.yaml").get(("007", "a")) != "match"


@pytest.mark.parametrize(
    ("options", "said", "cause"),
    [
        ("--verdicts said.csv", "left_id,right_id,verdict\n7,a,same\n", "No record of the left list has the id '7'"),
        ("--verdicts said.csv", "left_id,right_id,verdict\n007,a,yes\n", "says yes; a verdict is one of"),
        ("--verdicts said.csv", "left_id,right_id,verdict\n007,,same\n", "needs both ids"),
        ("--verdicts said.csv", "left_id,right_id,verdict\n007,a,same\n007,b,same\n", "007"),
        ("--verdicts said.csv", "left_id,right_id,verdict\n007,a,same\n007,,none\n", "007"),
        ("--verdicts said.csv", "left_id,right_id\n007,a\n", "verdict is not there"),
        ("--verdicts said.csv", "left_id,Left ID,right_id,verdict\n007,7,a,same\n", "could each be left_id"),
        ("--verdicts nowhere.csv", "", "nowhere.csv: No such file"),
        ("--counts left.csv", "", "not a file of word counts"),
        ("--match-at 0.05", "", "thresholds"),
        ("--pack ships", "", "no pack named 'ships'"),
        ("--out left.csv", "", "one of the inputs"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(options, said, cause, capsys):
    Path("said.csv").write_text(said)
    assert main(f"{LINK} {options}".split()) == 1
    assert cause in capsys.readouterr().err
    assert not Path("pairs.csv").exists() and Path("left.csv").read_text() == LEFT


def test_link_needs_no_django():
    code = f"import sys; from arche_site.cli import main; main({LINK.split()}); sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
    assert Path("pairs.csv").exists()


def table(output, title):
    return [line.split() for line in output.split(f"{title}")[1].split("\n\n")[0].splitlines()[2:]]


def test_evaluate_tells_candidates_from_decisions(capsys):
    Path("truth.csv").write_text("left_id,right_id\n007,a\n008,b\n009,c\n")
    errors = written("evaluate left.csv right.csv --truth truth.csv --errors errors.csv", "errors.csv")
    assert [(row["left_id"], row["error"]) for row in errors] == [("008", "left to review"), ("009", "not a candidate")]
    output = capsys.readouterr().out
    assert table(output, "Overall") == [["3", "66.7", "100.0", "33.3", "50.0", "66.7", "33.3"]]
    assert [row[:3] for row in table(output, "By area")] == [["Rano", "2", "50.0"], ["Tofa", "1", "100.0"]]
    assert table(output, "By source")[0] == ["left.csv", "3", "1", "1", "0", "0", "0"]
    assert ["name", "2", "66.7", "0"] in table(output, "By channel")


def test_evaluate_scores_a_given_file_and_judges_only_what_the_truth_knows(capsys):
    Path("truth.csv").write_text("left_id,right_id\n007,a\n")
    Path("mine.csv").write_text("left_id,right_id,decision\n007,a,match\n009,c,match\n")
    for options, precision in (([], "100.0"), (["--complete"], "50.0")):
        assert main(["evaluate", "left.csv", "right.csv", "--truth", "truth.csv", "--pairs", "mine.csv", *options]) == 0
        assert table(capsys.readouterr().out, "Overall")[0][2] == precision


def test_evaluate_scores_the_duplicates_of_one_list(capsys):
    Path("one.csv").write_text(LEFT + "010,Gyaranya H/P,Tofa,12.05,8.27\n")
    Path("truth.csv").write_text("id,entity\n007,1\n010,1\n008,2\n")
    assert main(["evaluate", "one.csv", "--truth", "truth.csv"]) == 0
    assert table(capsys.readouterr().out, "Overall")[0][:5] == ["1", "100.0", "100.0", "100.0", "100.0"]
