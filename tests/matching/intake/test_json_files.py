import json

import pytest

from packs.errors import InputError

ITEMS = [{"id": 7, "name": "Tofa"}, {"name": "Rano", "id": "0071", "beds": 1.50}]
POINT = {"type": "Point", "coordinates": [8.27, 12.05]}
PLACE = ("id", "name", "latitude", "longitude")


@pytest.mark.parametrize(
    "content", [ITEMS, {"count": 2, "data": {"results": ITEMS}}, "\n".join(map(json.dumps, ITEMS))]
)
def test_a_list_a_wrapped_list_and_lines(table, content):
    assert table(content).cells.rows() == [("7", "Tofa", None), ("0071", "Rano", "1.5")]


def test_numbers_keep_their_spelling(records):
    assert records('[{"id": 4e12, "name": "Tofa"}]')["id"].to_list() == ["4e12"]


def test_nested_values(records):
    item = {"owner": {"name": "State"}, "name": "Tofa", "district": {"id": 3, "name": "Rano"}, "aliases": ["A", "B"]}
    found = records([item | {"location": {"lat": 12.05, "lng": 8.27}}])
    assert found.select(*PLACE, "admin2", "other_names").row(0) == ("1", "Tofa", 12.05, 8.27, "Rano", "A; B")


def test_geojson(records):
    outline = {"type": "Polygon", "coordinates": [[[8, 12], [9, 12], [9, 13], [8, 13], [8, 12]]]}
    features = [
        {"type": "Feature", "id": name, "properties": {"name": name}, "geometry": geometry}
        for name, geometry in (("A", POINT), ("B", None), ("C", outline))
    ]
    found = records({"type": "FeatureCollection", "features": features})
    assert found.select(PLACE).rows() == [("A", "A", 12.05, 8.27), ("B", "B", None, None), ("C", "C", 12.5, 8.5)]


def test_geojson_properties_fill_in_for_a_missing_geometry_or_id(records):
    features = [
        {"type": "Feature", "properties": {"id": "7", "name": "A", "latitude": 1, "longitude": 2}, "geometry": None}
    ]
    assert records({"type": "FeatureCollection", "features": features}).select(PLACE).rows() == [("7", "A", 1, 2)]


@pytest.mark.parametrize("link", ["parent", "path", "ancestors"])
def test_dhis2_units_with_children_are_areas(records, link):
    names = ["Nigeria", "Kano", "Tofa", "Tofa Post"]
    units = [{"id": f"u{level}", "name": name, "level": level + 1} for level, name in enumerate(names)]
    for level, unit in list(enumerate(units))[1:]:
        unit[link] = {
            "parent": {"id": f"u{level - 1}"},
            "path": "".join(f"/u{above}" for above in range(level + 1)),
            "ancestors": [{"id": f"u{above}"} for above in range(level)],
        }[link]
    units[-1]["geometry"] = POINT
    assert records({"organisationUnits": units}).drop("row", "problems").to_dicts() == [
        {"id": "u3", "name": "Tofa Post", "admin1": "Kano", "admin2": "Tofa", "latitude": 12.05, "longitude": 8.27}
    ]


def test_a_partial_dhis2_export_says_so_and_keeps_its_levels(table, records):
    unit = {"id": "u", "displayName": "Tofa Post", "level": 4, "parent": {"id": "p", "name": "Tofa"}}
    export = {"pager": {"page": 1, "pageCount": 9}, "organisationUnits": [unit]}
    assert "page 1 of 9" in table(export).notes[0]
    assert records(export).select("name", "admin2").rows() == [("Tofa Post", "Tofa")]


def test_fhir_locations(table, records):
    area = {"resourceType": "Location", "id": "k", "name": "Kano", "physicalType": {"coding": [{"code": "jdn"}]}}
    country = area | {"id": "n", "name": "Nigeria"}
    facility = {
        "resourceType": "Location",
        "id": "loc-1",
        "name": "Tofa Post",
        "alias": ["Tofa HP"],
        "type": [{"coding": [{"code": "facility"}]}, {"text": "Health Post"}],
        "identifier": [{"value": "0071"}],
        "telecom": [{"system": "email", "value": "a@example.org"}, {"system": "phone", "value": "080"}],
        "address": {"line": ["Market Road"], "district": "Tofa"},
        "position": {"latitude": 12.05, "longitude": 8.27},
        "partOf": {"reference": "Location/k"},
    }
    resources = [country, area | {"partOf": {"reference": "Location/n"}}, facility, {"resourceType": "Organization"}]
    bundle = {"resourceType": "Bundle", "entry": [{"resource": resource} for resource in resources]}
    assert records(bundle).drop("row", "problems").rows() == [
        ("loc-1", "Tofa Post", "Tofa HP", "Health Post", "Kano", "Tofa", 12.05, 8.27, "Market Road", "080", "0071")
    ]
    assert len(table(bundle).notes) == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[{"name": "Tofa"},\n{"name": }]', "line 2, column 10"),
        ([], "no records"),
        ([{"name": "Tofa"}, 3], "Item 2"),
        ('[{"name": "\\ud800"}]', "half of a Unicode character"),
        ({"organisationUnits": [{"id": "a", "name": "A", "parent": {"id": "a"}}]}, "circle"),
    ],
)
def test_refusals_name_their_cause(table, content, cause):
    with pytest.raises(InputError, match=cause):
        table(content)
