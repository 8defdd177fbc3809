import pytest

from matching.intake.restricted import restricted_fields
from packs.pack import load_pack

POINT = ["latitude", "longitude", "dropped_point"]


@pytest.mark.parametrize(
    ("pack", "mapping", "fields"),
    [
        ("place", {"name": "Name", "phone": "Secret"}, ["phone"]),
        ("place", {"name": "Name", "phone": "SECRET"}, ["phone"]),
        ("place", {"name": "Name"}, []),
        ("place", {"name": "Name", "point": "Secret"}, POINT),
        ("place", {"name": "Name", "latitude": "Secret", "longitude": "X"}, POINT),
        ("place", {"name": "Name", "admin1": "State", "path": "Secret"}, ["country", "admin2", "admin3"]),
        ("place", {"path": "Secret"}, ["name", "country", "admin1", "admin2", "admin3"]),
        ("person", {"given_name": "First", "surname": "Secret"}, ["surname", "name"]),
    ],
)
def test_the_fields_that_come_from_a_restricted_column(pack, mapping, fields):
    assert restricted_fields(["Secret"], mapping, load_pack(pack)) == fields
