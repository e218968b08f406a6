import re
from pathlib import Path

from django.core.management import call_command
from django.urls import get_resolver

from server import urls
from server.api.fields import Input, validated
from server.api.schema import rate_table
from server.core.errors import FAILURES, REFUSALS
from server.games.serializers import NewGame
from tests.support.api import message_validator, schema

DOCS = Path(__file__).parents[3] / "docs"


def plain(route):
    return "/" + re.sub(r"<\w+:(\w+)>", r"{\1}", str(route))


def descendants(base):
    return {shape for child in base.__subclasses__() for shape in (child, *descendants(child))}


def test_the_schema_is_valid_openapi_and_made_without_warnings(tmp_path):
    file = tmp_path / "schema.yaml"
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", file)
    assert file.read_text().startswith("openapi: 3.1")


def test_every_route_is_in_the_schema(client):
    served = client.get("/api/v1/schema").json()
    routes = {
        plain(f"{app.pattern}{route.pattern}")
        for app in get_resolver().url_patterns
        if str(app.pattern) == "api/v1/"
        for route in app.url_patterns
    }
    assert set(served["paths"]) == routes


def test_every_body_has_an_example_that_is_valid():
    bodies = [shape for shape in descendants(Input) if not shape.__name__.endswith("Query")]
    assert len(bodies) > 8
    for shape in bodies:
        assert shape.example, shape
        validated(shape, shape.example)
    shown = schema()["paths"]["/api/v1/games"]["post"]["requestBody"]["content"]["application/json"]
    assert [example["value"] for example in shown["examples"].values()] == [NewGame.example]


def test_a_default_is_stated_in_the_description_of_its_field():
    fields = schema()["components"]["schemas"]["NewGameRequest"]["properties"]
    assert fields["winnable"] == {
        "type": "boolean",
        "description": "Only a deal that the solver has won.\n\nDefault: `false`.",
    }


def test_the_sockets_are_in_the_schema_with_messages_that_can_be_checked():
    described = schema()["x-sockets"]
    assert set(described) == {plain(route.pattern) for route in urls.sockets[:-1]}
    sent = described["/ws/games/{id}"]["receives"]["$ref"].rpartition("/")[2]
    assert schema()["components"]["schemas"][sent]["required"] == ["after", "moves"]
    check = message_validator("/ws/daily/today/1").is_valid
    assert check({"type": "leaderboard", "entries": [], "count": 0})
    assert not check({"type": "leaderboard", "entries": []})


def test_every_socket_error_code_and_limit_is_documented():
    introduction, manual = schema()["info"]["description"], (DOCS / "api.md").read_text()
    for route in urls.sockets[:-1]:
        assert f"`{plain(route.pattern)}" in introduction
    assert all(f"`{code}`" in introduction for code in (*FAILURES, *REFUSALS))
    assert rate_table() in introduction
    assert rate_table() in manual


def test_another_origin_may_use_a_token_but_never_cookies(client, ann):
    origin = {"Origin": "https://elsewhere.example"}
    asked = client.options("/api/v1/me", headers=origin | {"Access-Control-Request-Method": "GET"})
    answer = client.get("/api/v1/me", headers=origin | ann.headers)
    assert "authorization" in asked["Access-Control-Allow-Headers"]
    for response in (asked, answer):
        assert response["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in response
    assert "Access-Control-Allow-Origin" not in client.get("/help", headers=origin)
