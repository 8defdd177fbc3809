import pytest

FIELDS = ("name", "admin1", "admin2", "admin3")
PATHS = [
    ("Kano", "Tofa", "Lambu", "Lambu Post"),
    ("Kano", "Tofa", "Lambu", "Doka Post"),
    ("Kano", "Rano", "Rurum", "Hill"),
]
WANTED = [(path[-1], *path[:-1]) for path in PATHS]


def listed(*extra, header="Organisation unit", root="/Ministry/", mark="/"):
    return "\n".join([f"{header},staff", *(f"{root}{mark.join(path)},1" for path in [*PATHS, *extra])])


@pytest.mark.parametrize(
    "style",
    [{}, {"root": ""}, {"root": "Nigeria > ", "mark": " > ", "header": "Hierarchy"}, {"mark": "\\", "root": ""}],
)
def test_a_path_gives_the_name_and_the_levels_below_the_country(records, style):
    found = records(listed(**style))
    assert found.select(FIELDS).rows() == WANTED
    assert "country" not in found.columns


def test_several_roots_are_countries(records):
    found = records("path\n/Niger/Zinder/Post A\n/Chad/Lac/Post B\n")
    assert found.select("country", "admin1").rows() == [("Niger", "Zinder"), ("Chad", "Lac")]


def test_a_path_that_ends_at_an_area_is_kept_with_a_problem(records):
    found = records(listed(("Kano", "Tofa", "Lambu")))
    assert found.select("name", "problems").row(-1) == ("Lambu", ["The path ends at an area, not at a place."])


def test_names_that_hold_the_separator_are_mended(records):
    ward = [("Kano", "Tofa", "Tama/Daye", name) for name in ("Daye Post", "Tama Post")]
    found = records(listed(*ward, ("Kano", "Tofa", "Lambu", "Mobile/Ambulance")))
    assert found.select("name", "admin3").rows()[-2:] == [("Tama Post", "Tama/Daye"), ("Mobile/Ambulance", "Lambu")]


@pytest.mark.parametrize("end", ["", "/Lambu Post"])
def test_a_path_beside_a_name_column(records, end):
    assert records(f"name,path\nLambu Post,/Nigeria/Kano/Tofa/Lambu{end}\n").select(FIELDS).rows() == WANTED[:1]


def test_slashes_in_names_and_paths_of_ids_are_no_hierarchy(records):
    found = records("name,path\nA/B/C Clinic,/Aaaaaaaaaa1/Bbbbbbbbbb1\nD/E/F Clinic,/Aaaaaaaaaa1/Bbbbbbbbbb2\n")
    assert found.drop("id", "row", "problems").rows() == [("A/B/C Clinic",), ("D/E/F Clinic",)]
