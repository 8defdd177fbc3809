from argparse import Namespace

from arche_site.cli import main
from arche_site.commands.reading import read_list
from matching.synthetic import generate
from packs.pack import load_pack


def test_the_lists_written_read_back_as_generated(tmp_path):
    assert main(["generate", "--size", "50", "--seed", "3", "--out", str(tmp_path / "new")]) == 0
    right = generate(50, 3).right
    assert read_list(tmp_path / "new/right.csv", load_pack("place"), Namespace()).select(right.columns).equals(right)
    assert len((tmp_path / "new/truth.csv").read_text("utf-8-sig").splitlines()) == 36


def test_files_are_replaced_only_when_asked(tmp_path, capsys):
    (tmp_path / "left.csv").write_text("mine")
    command = ["generate", "--size", "5", "--out", str(tmp_path)]
    assert main(command) == 1
    assert "--force" in capsys.readouterr().err
    assert (tmp_path / "left.csv").read_text() == "mine"
    assert main([*command, "--force"]) == 0
