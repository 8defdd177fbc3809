import json

import pytest
from django.test import Client

from arche_site.accounts.models import Role
from review.api.models import Token
from tests import steps


@pytest.fixture
def listed(db):
    return steps.store("National", steps.NATIONAL)


@pytest.fixture
def service(analyst, listed):
    secret = Token.issue(analyst.user, "OpenRefine", Role.VIEWER, for_openrefine=True)
    return f"/api/reconcile/{secret}/sources/{listed.source_id}"


def ask(service, query, **properties):
    batch = {"q0": {"query": query, "properties": [{"pid": pid, "v": value} for pid, value in properties.items()]}}
    return Client().post(service, {"queries": json.dumps(batch)}).json()["q0"]["result"]


def fetch(service, id, *properties):
    asked = {"ids": [id], "properties": [{"id": name} for name in properties]}
    return Client().post(service, {"extend": json.dumps(asked)}).json()


def test_the_manifest_leads_to_every_part(service, stranger, viewer):
    manifest = stranger.get(service).json()
    assert (manifest["versions"], manifest["name"]) == (["0.2"], "National (arche-site)")

    def part(named, **query):
        response = stranger.get(named["service_url"] + named["service_path"], query)
        assert response["Access-Control-Allow-Origin"] == "*"
        return response.json()

    [record] = part(manifest["suggest"]["entity"], prefix="kwanda")["result"]
    for prefix in ("N3", record["id"], "Ƙwandarawa dispensry"):
        assert part(manifest["suggest"]["entity"], prefix=prefix)["result"][0] == record
    assert part(manifest["suggest"]["property"], prefix="district")["result"][0]["id"] == "admin2"
    assert "column:owner" in str(part(manifest["extend"]["propose_properties"], type="place"))
    preview = stranger.get(manifest["preview"]["url"].replace("{{id}}", record["id"]))
    assert "Sumaila" in preview.text and "X-Frame-Options" not in preview
    assert "frame-ancestors *" in preview["Content-Security-Policy"] and preview["Referrer-Policy"] == "no-referrer"
    view = manifest["view"]["url"].replace("{{id}}", record["id"])
    assert "arche_" not in view + manifest["identifierSpace"]
    assert "Kwandarawa" in viewer.get(view).text and stranger.get(view).status_code == 302


def test_only_the_engines_match_is_a_match(service):
    first, *others = ask(service, "Gyaranya HP", area="Sumaila", code="0071", latitude=11.5302, longitude="8.96")
    assert (first["name"], first["match"]) == ("Gyaranya Health Post", True)
    assert not any(each["match"] for each in others)
    assert {"id": "review", "value": False} in first["features"]
    far = ask(service, "Gyaranya Health Post", point="6.45, 3.39")[0]
    assert not far["match"] and "too far apart" in far["description"]
    assert ask(service, "Gyaranya Health Post", latitude="unknown", area=[{"id": "x", "name": "Sumaila"}])[0]["match"]
    assert ask(service, first["id"])[0]["id"] == first["id"]


def test_a_batch_is_the_same_by_get_and_an_empty_query_spoils_no_other(service, stranger):
    batch = {"queries": json.dumps({"a": {"query": "Tofawa", "limit": 1, "type": "place"}, "b": {"query": " "}})}
    answers = stranger.post(service, batch).json()
    assert answers == stranger.get(service, batch).json()
    assert [len(each["result"]) for each in answers.values()] == [1, 0]


def test_the_address_and_the_ids_outlast_a_new_upload(service, listed):
    id = ask(service, "Tofawa Clinic")[0]["id"]
    steps.store("National", steps.NATIONAL.replace("0072,Private", "0072,Mission"))
    assert fetch(service, id, "id", "column:owner", "latitude")["rows"] == {
        id: {"id": [{"str": "N2"}], "column:owner": [{"str": "Mission"}], "latitude": []}
    }
    older = service.replace(f"sources/{listed.source_id}", f"lists/{listed.pk}")
    assert fetch(older, id, "column:owner")["rows"][id] == {"column:owner": [{"str": "Private"}]}


def test_restricted_values_can_be_neither_read_nor_probed_for(service, listed, as_admin, stranger):
    as_admin("restrict_columns", list_id=listed.pk, restricted={"district": True, "owner": True})
    right, wrong = (ask(service, "Gyaranya Health Post", admin2=district) for district in ("Sumaila", "Daura"))
    assert right == wrong
    id = right[0]["id"]
    pages = [stranger.get(f"{service}/{part}").text for part in (f"preview?id={id}", "suggest/entity?prefix=gya")]
    said = str([right, pages, fetch(service, id, "admin2", "area"), fetch(service, id, "column:owner")])
    assert "Kano" in said and "Sumaila" not in said and "Public" not in said


def test_who_may_ask(service, listed, as_analyst, admin, caplog):
    bare, batch = f"/api/reconcile/sources/{listed.source_id}", {"queries": '{"q": {"query": "Tofawa"}}'}
    manifest = admin.get(bare).json()
    assert "National" not in str(manifest) and manifest["authentication"]["type"] == "apiKey"
    for part in ("/suggest/entity", "/suggest/property", "/properties", "/preview", "?extend={}"):
        assert admin.get(bare + part).status_code == 401
    assert admin.post(bare, batch).status_code == 401
    assert (
        Client().post(bare, batch, headers={manifest["authentication"]["name"]: as_analyst.secret}).status_code == 200
    )
    assert Client().get(f"/api/reconcile/{as_analyst.secret}/sources/{listed.source_id}").status_code == 401
    assert Client().options(bare)["Access-Control-Allow-Origin"] == "*"
    Token.objects.get(for_openrefine=True).revoke()
    assert Client().post(service, batch).status_code == Client().get(service).status_code == 401
    assert "/api/reconcile/<token>/sources/" in caplog.text and "arche_site" in caplog.text
    assert service.split("/")[3] not in caplog.text and as_analyst.secret not in caplog.text


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ({"queries": "{"}, 400),
        ({"queries": "[]"}, 422),
        ({"queries": '{"q": {"query": "a\\u0000"}}'}, 400),
        ({"queries": '{"q": {"query": "a", "properties": [{"pid": "colour", "v": "red"}]}}'}, 422),
        ({"queries": json.dumps({n: {"query": "a"} for n in range(51)})}, 413),
        ({"extend": '{"ids": [1]}'}, 422),
        ({"callback": "alert(1)//"}, 422),
    ],
)
def test_bad_input_is_refused_in_json(service, stranger, query, status):
    response = stranger.get(service, query)
    assert response.status_code == status and response.json()["message"]


def test_jsonp_wraps_the_same_answer(service, stranger):
    assert stranger.get(service, {"callback": "jQuery_1"}).text == f"/**/jQuery_1({stranger.get(service).text})"
