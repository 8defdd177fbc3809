from dataclasses import replace

import pytest

from matching.intake import guess_mapping, mapping_targets, read_table, to_records
from packs.errors import InputError
from packs.pack import Field


@pytest.fixture
def guess(table, place):
    def mapped(*headers, cell="1"):
        text = "\t".join(headers) + "\n" + "\t".join([cell] * len(headers))
        return guess_mapping(table(text, separator="\t", header_row=1), place)

    return mapped


@pytest.mark.parametrize(
    ("target", "headers"),
    [
        (
            "name",
            ["FACILITY NAME", "facilityName", "facilityname", "Name of Health Facility", "Facility", "Facity Name"],
        ),
        ("name", ["Nom de la formation sanitaire", "Nome da Unidade Sanitária", "Jina la kituo", "section_a/hf_name"]),
        ("name", ["HF_Name,C,254", "facility_n", "FACIL_NAME"]),
        ("other_names", ["Common name", "alt_name", "Autres noms"]),
        ("type", ["Facility type", "type_hf", "Catégorie", "facility_t"]),
        ("admin1", ["State", "state_name", "Région", "Província", "ADM1_EN", "admin1Name_fr", "orgunitlevel2"]),
        ("admin2", ["LGA", "lganame", "Distrito", "Distrct", "District sanitaire"]),
        ("latitude", ["Lat", "Lattitude", "Latitude (decimal degrees)", "Latitude,N,16,6", "_gps_latitude"]),
        ("longitude", ["Long", "lng", "Longtitude"]),
        ("code", ["Facility Code", "MFL code", "Código"]),
        ("id", ["ID", "_id", "Facility ID", "globalid", "UID"]),
    ],
)
def test_synonyms(guess, target, headers):
    assert [guess(header).get(target) for header in headers] == headers


@pytest.mark.parametrize(
    "header",
    [
        "Altitude",
        "Status",
        "District Code",
        "Owner name",
        "Facility date",
        "Count",
        "Ward ID",
        "X",
        "facility_c",
        "D",
        "Location",
    ],
)
def test_near_misses_are_not_mapped(guess, header):
    assert guess(header) == {}


@pytest.mark.parametrize(
    "levels", [("County", "Sub County", "Ward"), ("State", "County", "Payam"), ("Region", "District", "Subcounty")]
)
def test_an_area_word_takes_its_level_from_the_others(guess, levels):
    assert guess(*reversed(levels)) == dict(zip(("admin1", "admin2", "admin3"), levels, strict=True))


def test_x_and_y_together_are_a_point(guess):
    assert guess("X", "Y") == {"latitude": "Y", "longitude": "X"}


def test_a_filled_column_beats_an_empty_one(table, place):
    assert guess_mapping(table("name,Facility name\n,Tofa\n"), place) == {"name": "Facility name"}


def test_a_code_serves_as_id_only_if_it_tells_the_rows_apart(table, place):
    assert guess_mapping(table("name,code\nTofa,7\nRano,8\n"), place)["id"] == "code"
    assert "id" not in guess_mapping(table("name,code\nTofa,7\nRano,7\n"), place)


@pytest.mark.parametrize(
    ("mapping", "cause"),
    [
        ({"id": "id"}, "No column is mapped to name, which is required. The columns are: id, called."),
        ({"name": "nom"}, "no column 'nom'"),
        ({"name": "called", "colour": "id"}, "no field 'colour'"),
    ],
)
def test_a_bad_mapping_is_refused(table, place, mapping, cause):
    with pytest.raises(InputError, match=cause):
        to_records(table("id,called\n1,Tofa\n"), mapping, place)


def test_a_pack_without_names_points_or_synonyms(place):
    fields = (Field("title", "Title", "text", required=True), Field("year", "Year of issue", "code"))
    pack = replace(place, name="papers", label="title", fields=fields)
    table = read_table(b"ID,Year of Issue,TITLE,latitude\n7,1994,On joins,1\n", "papers.csv", pack)
    assert [target for target, _, _ in mapping_targets(pack)] == ["id", "title", "year"]
    assert to_records(table, guess_mapping(table, pack), pack).to_dicts() == [
        {"id": "7", "row": 2, "title": "On joins", "year": "1994", "problems": []}
    ]


def test_a_dbase_suffix_in_lower_case(table, place):
    assert guess_mapping(table("hf_name,c,254;beds\nTofa;2\n"), place) == {"name": "hf_name,c,254"}


def test_a_code_that_many_rows_share_identifies_nothing(table, place):
    def guessed(codes):
        return guess_mapping(table("name,HF_CODE\n" + "".join(f"Tofa,{code}\n" for code in codes)), place)

    assert "code" not in guessed([14, 15, 17] * 30)
    assert "code" in guessed([0] * 87 + [14, 15, 17])
