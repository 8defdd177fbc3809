import pytest
from django.db import OperationalError

RUNS = "/api/v1/reconciliations"


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b'{"left": 1', 400, "is not JSON"),
        (b"\xff\xfe\xfd", 400, "not text"),
        (b"[1]", 400, "JSON object"),
        (b'{"left": 1, "name": "a\\u0000"}', 400, "NUL"),
        (b'{"left": 1, "name": "\\ud800"}', 400, "surrogate"),
        (b'{"left": 1, "veto_km": NaN}', 400, "no number"),
        (b'{"left": 1, "veto_km": 1e999}', 400, "too large"),
        (b'{"left": ' + b"9" * 5000 + b"}", 400, "too long"),
        (b"[" * 100_000, 400, "nested"),
        (b" " * 3_000_000, 413, "limit"),
        (b"", 422, "body: Field required"),
        (b'{"left": 100000000000000000000}', 422, "left: Input should be less"),
        (b'{"left": true}', 422, "left: Input should be a valid integer"),
        (b'{"left": 1, "rigth": 2}', 422, "rigth: Extra inputs"),
        (b'{"left": 1}', 422, "left: Select a valid choice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_body_is_told_its_cause(as_analyst, body, status, cause):
    response = as_analyst.client.generic("POST", RUNS, body, "application/json")
    assert (response.status_code, cause in response.json()["message"]) == (status, True), response.json()


@pytest.mark.parametrize(
    ("address", "status", "cause"),
    [
        ("/api/v1/nothing", 404, "Nothing has this address"),
        ("/api/%0A%00", 404, "Nothing has this address"),
        ("/api/v1/", 404, "Nothing has this address"),
        (f"/api/v1/lists/{10**30}", 404, "Nothing has this address"),
        ("/api/v1/sources/7", 404, "No Source"),
        ("/api/v1/packs/%00", 404, "No pack"),
        ("/api/v1/sources?limit=0", 422, "limit:"),
        ("/api/v1/sources?limt=1", 422, "There are: cursor, limit"),
        ("/api/v1/sources?limit=1&limit=2", 422, "only once"),
        ("/api/v1/sources?cursor=c1-2", 422, "another list"),
        ("/api/v1/lists/1/records?id=%00", 400, "NUL"),
        ("/api/v1/sources?" + "a&" * 2000, 400, "number of GET/POST parameters"),
        ("/api/v1/find", 405, "only POST"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_address_is_told_its_cause(as_analyst, address, status, cause):
    response = as_analyst.client.get(address)
    assert (response.status_code, cause in response.json()["message"]) == (status, True), response.json()


def test_a_broken_form_is_refused(as_admin):
    assert (
        as_admin.client.generic("POST", "/api/v1/uploads", b"x", "multipart/form-data").json()["error"] == "bad_request"
    )


@pytest.mark.parametrize(("error", "status"), [(KeyError("Gyaranya"), 500), (OperationalError("gone"), 503)])
def test_the_servers_own_fault_is_json_and_is_logged(as_viewer, monkeypatch, caplog, error, status):
    def fail():
        raise error

    monkeypatch.setattr("review.api.endpoints.lists._sources", fail)
    response = as_viewer.send("get_source", source_id=7)
    assert response.status_code == status and "Gyaranya" not in response.text
    assert "GET /api/v1/sources/7 failed" in caplog.text and as_viewer.secret not in caplog.text
