import json
from argparse import ArgumentParser

import pytest
import xlsxwriter

from arche_site.cli import main
from arche_site.commands.reading import add_reader_options, read_list
from packs.pack import load_pack


@pytest.fixture
def inspect(tmp_path, capsys):
    def run(text, *options):
        (tmp_path / "list.csv").write_text(text, "utf-8")
        status = main(["inspect", str(tmp_path / "list.csv"), *options])
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return run


def test_records_go_to_standard_output_and_the_summary_to_standard_error(inspect):
    status, records, summary = inspect("Nom;Lat;Long;Beds\nSanté;12,05;8,27;4\n;0;0;2\n")
    areas = dict.fromkeys(["country", "admin1", "admin2", "admin3"])
    assert status == 0
    assert (
        records[0]
        == {"id": "2", "row": 2, "name": "Santé", "latitude": 12.05, "longitude": 8.27, "problems": []} | areas
    )
    for part in ("separator ';'", "from Nom", "Not mapped: Beds.", "Records: 2. With problems: 1.", "row 3: The name"):
        assert part in summary


def test_a_refusal_names_the_file_the_cause_and_the_fix(inspect):
    status, records, message = inspect("id,called\n1,Tofa\n")
    assert (status, records) == (1, [])
    assert "list.csv: No column is mapped to name" in message
    assert "--column FIELD=HEADER" in message


def test_options_override_what_is_found(inspect):
    options = ["--separator", "tab", "--header-row", "2", "--column", "name=type", "--column", "id="]
    _, [record], _ = inspect("x\nid\tname\ttype\n7\tTofa\tPost\n", *options)
    assert (record["id"], record["name"], "type" in record) == ("3", "Post", False)


def test_a_swap_is_pointed_out_with_its_fix(inspect):
    text = "name,lat,lon\nA,121.5,14.5\n"
    assert "--swap-points" in inspect(text)[2]
    assert inspect(text, "--swap-points")[1][0]["latitude"] == 14.5


def test_an_option_for_one_of_two_lists(tmp_path):
    path = tmp_path / "list.csv"
    path.write_text("a,b,c\nTofa,Rano,Post\n")
    parser = ArgumentParser()
    add_reader_options(parser, two_lists=True)
    arguments = parser.parse_args(["--column", "name=a", "--column", "type=c", "--right-column", "name=b"])
    left, right = (read_list(path, load_pack("place"), arguments, side) for side in ("left", "right"))
    assert [records.select("name", "type").row(0) for records in (left, right)] == [("Tofa", "Post"), ("Rano", "Post")]


def test_the_report_is_written_but_never_over_the_list(inspect, tmp_path):
    text = "name,beds\nTofa,2\n,4\n"
    assert "Missing name: 1" in inspect(text, "--report", str(tmp_path / "report.csv"))[2]
    assert (tmp_path / "report.csv").read_text("utf-8-sig").splitlines() == [
        "row,id,name,problem,detail,outcome",
        "3,3,,Missing name,The name is missing.,Kept without it.",
    ]
    assert "would overwrite" in inspect(text, "--report", str(tmp_path / "list.csv"))[2]


def test_a_cover_sheet_is_refused_with_the_way_to_the_others(tmp_path, capsys):
    with xlsxwriter.Workbook(tmp_path / "list.xlsx") as book:
        book.add_worksheet("Cover").write_column(0, 0, ["Exported from the register", "May 2026"])
        book.add_worksheet("Data").write_column(0, 0, ["name", "Tofa"])
    assert main(["inspect", str(tmp_path / "list.xlsx")]) == 1
    message = capsys.readouterr().err
    assert "The other sheets are: Data" in message and "--sheet NAME" in message
