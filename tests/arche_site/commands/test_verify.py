"""--receipts and verify, on a machine with no installation."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from arche_site.cli import main
from matching.receipts.canonical import true_id
from matching.receipts.signatures import Signer, key_set
from tests.arche_site.commands.test_link import LEFT, LINK, RIGHT

GOLDEN = Path(__file__).parents[2] / "matching" / "receipts"
SIGNER = Signer(bytes(32))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ARCHE_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    Path("left.csv").write_text(LEFT)
    Path("right.csv").write_text(RIGHT)
    Path("keys.json").write_text(json.dumps(key_set([SIGNER.public])))


def status(command):
    try:
        return main(command.split())
    except SystemExit as exit:
        return exit.code


def receipts(options=""):
    assert status(f"{LINK} --receipts receipts.jsonl {options}") == 0
    return [json.loads(line) for line in Path("receipts.jsonl").read_text("utf-8").splitlines()]


def test_each_pair_in_the_table_names_its_receipt():
    by_id = {receipt["decision_id"]: receipt for receipt in receipts()}
    rows = [row for row in csv.DictReader(Path("pairs.csv").read_text("utf-8-sig").splitlines()) if row["probability"]]
    assert rows
    for row in rows:
        receipt = by_id[row["decision_id"]]
        assert (receipt["left"]["id"], receipt["decision"]) == (row["left_id"], row["decision"])


def test_neither_needs_django_or_leaves_a_data_folder():
    script = f"""
import sys
from arche_site.cli import main
assert main("{LINK} --receipts r.jsonl".split()) == main(["verify", "r.jsonl"]) == 0
assert "django" not in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", script], env=os.environ, check=True, capture_output=True, text=True)
    assert "Not signed" in done.stdout
    assert not Path("home").exists()


def test_a_restricted_column_is_withheld():
    assert not any(word in json.dumps(receipts("--restrict district")) for word in ("Tofa", "Rano"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--receipts r.jsonl --restrict distrikt", "No list has a column 'distrikt'"),
        ("--receipts r.jsonl --restrict name", "cannot be restricted"),
        ("--receipts r.jsonl --digest-key keys.json", "64 hexadecimal digits"),
        ("--receipts left.csv", "Choose another file for --receipts"),
        ("--receipts pairs.csv", "the same file"),
        ("--encoder some-model", "no use for an encoder"),
    ],
)
def test_a_refusal_writes_nothing(options, cause, capsys):
    assert status(f"{LINK} {options}") == 1
    assert cause in capsys.readouterr().err
    assert sorted(path.name for path in Path().iterdir()) == ["keys.json", "left.csv", "right.csv"]


def test_each_fault_has_its_status(capsys):
    receipt = receipts()[0]
    false = receipt | {"reason": "code"}
    false["decision_id"] = true_id(false)
    for expected, words, content, options in (
        (0, "Sound", SIGNER.signed(receipt), ""),
        (0, "Not signed", receipt, "--allow-unsigned"),
        (3, "Not signed", receipt, ""),
        (4, "Untrusted key", Signer(bytes(range(32))).signed(receipt), "--allow-unsigned"),
        (5, "does not follow", SIGNER.signed(false), ""),
        (6, "does not match its evidence", SIGNER.signed(receipt) | {"left": receipt["right"]}, ""),
        (7, "Bad signature", false | {"signature": SIGNER.signed(receipt)["signature"]}, ""),
    ):
        Path("one.json").write_text(json.dumps(content))
        capsys.readouterr()
        assert status(f"verify one.json --key keys.json {options}") == expected
        assert words in capsys.readouterr().out
    assert status("verify left.csv") == status("verify one.json --key left.csv") == 1


def test_a_table_is_checked_against_a_signed_crosswalk(capsys):
    for name in ("golden.jsonl", "golden-keys.json"):
        Path(name).write_bytes((GOLDEN / name).read_bytes())
    links = json.loads(Path("golden.jsonl").read_text("utf-8").splitlines()[0])["links"]
    table = "left_id;right_id\n" + "".join(f"{link['left_id']};{link['right_id']}\n" for link in links)
    command = "verify golden.jsonl --key golden-keys.json --crosswalk table.csv"
    Path("table.csv").write_text(table)
    assert status(command) == 0
    Path("table.csv").write_text(f"{table}A9;B9\n")
    assert status(command) == 8
    assert "not signed: 1. 'A9' = 'B9'" in capsys.readouterr().out
    assert status("verify golden.jsonl") == 4
