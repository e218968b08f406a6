"""Whatever is sent, the answer is the contract's error and nothing changes."""

import http.client
import json

import httpx
import pytest
from django.apps import apps
from django.db import IntegrityError, OperationalError, connection

from server.api.failures import as_api_error
from server.core.limits import MAX_BODY_BYTES
from server.deals.services.deals import open_deal
from server.games.services.starting import start_practice
from tests.support.api import PASSWORD, code, schema

UNREADABLE = [
    b"{",
    b"null",
    b"[]",
    b'"text"',
    b"\xff\xfe{\x00}\x00",
    b"{}\x00",
    b'{"suits": NaN}',
    b'{"suits": ' + b"9" * 10_000 + b"}",
    b"[" * 100_000,
    b'{"a":' * 40_000,
]
WRONG_VALUES = [None, True, -1, 1.5, 10**30, "2", "\x00", "\ud800", "x" * 2000, [[]], {"a": {}}]
GOOD_BODIES = {
    "/accounts": {"username": "cara", "password": PASSWORD, "bot": False},
    "/tokens": {"username": "ann", "password": PASSWORD},
    "/games": {"suits": 2, "winnable": False},
    "/games/{id}/moves": {"after": 0, "moves": ["D"]},
    "/verify": {"suits": 2, "number": 1, "moves": []},
}


def everything():
    return {model: list(model.objects.values()) for model in apps.get_models()}


@pytest.fixture
def game(ann):
    return ann.post("/games", 201, suits=2, number=1)


def test_every_writing_route_refuses_unreadable_and_oversize_bodies(ann, game):
    before, parts = everything(), {"id": game["id"], "date": "today", "suits": 2}
    parts["username"] = "ann"
    big = json.dumps({"pad": "x" * MAX_BODY_BYTES}).encode()
    for route, methods in schema()["paths"].items():
        for method in methods.keys() - {"get"}:
            path = route.removeprefix("/api/v1").format(**parts)
            for body in UNREADABLE:
                assert ann.send(method.upper(), path, body).status_code == 400, (path, body[:20])
            assert ann.send(method.upper(), path, big).status_code == 413, path
    assert everything() == before


@pytest.mark.parametrize("route", GOOD_BODIES)
def test_a_field_of_the_wrong_kind_is_refused(ann, game, route):
    before, good = everything(), GOOD_BODIES[route]
    for field in good:
        for value in WRONG_VALUES:
            if value is True and isinstance(good[field], bool):
                continue
            response = ann.send("POST", route.format(id=game["id"]), good | {field: value})
            wrong_login = route == "/tokens" and value == "2"
            assert response.status_code == (401 if wrong_login else 400), (field, value)
    assert everything() == before


@pytest.mark.parametrize("path", ["/nowhere", "/me/", "/games/%00", "/games/" + "x" * 5000, "/%ff"])
@pytest.mark.parametrize("method", ["GET", "POST"])
def test_an_unknown_route_is_json_too(ann, method, path):
    response = ann.send(method, path)
    assert (response.status_code, code(response.json())) == (404, "not_found")


def test_an_unknown_method(ann):
    assert code(ann.send("PUT", "/games").json()) == "method_not_allowed"


def test_a_database_outage_is_a_503(ann):
    def unplugged(*_):
        raise OperationalError("connection refused")

    with connection.execute_wrapper(unplugged):
        assert code(ann.get("/me", 503)) == "not_ready"


def test_a_fault_of_ours_keeps_its_details_to_the_log(client, ann, caplog):
    def broken(*_):
        raise RuntimeError("private detail")

    with connection.execute_wrapper(broken):
        response = client.get("/api/v1/me", headers=ann.headers)
    assert (response.status_code, code(response.json())) == (500, "server_error")
    assert "private detail" in caplog.text
    assert "private detail" not in response.text


def test_bodies_over_the_wire_may_be_chunked_or_mislabelled_but_not_oversize(live):
    body = json.dumps(GOOD_BODIES["/verify"]).encode()
    with httpx.Client(base_url=f"{live.url}/api/v1", trust_env=False, timeout=30) as client:
        assert client.post("/verify", content=iter([body[:5], body[5:]])).status_code == 200
        for kind in ("application/x-www-form-urlencoded", "multipart/form-data", "text/plain;;="):
            headers = {"Content-Type": kind, "Accept": "text/html"}
            assert client.post("/verify", content=body, headers=headers).json()["valid"]
        fits = body.ljust(MAX_BODY_BYTES)
        assert client.post("/verify", content=fits).status_code == 200
        for content in (fits + b" ", iter([fits] * 8)):
            assert code(client.post("/verify", content=content).json()) == "too_large"


@pytest.mark.parametrize(
    ("target", "headers", "status"),
    [
        ("/api/v1/daily?limit=%00", {}, 400),
        ("/api/v1/daily?" + "a=1&" * 2000, {}, 400),
        ("/api/v1/me", {"Authorization": "Bearer \xe9\xff"}, 401),
        ("/api/v1/me", {"Cookie": 'sessionid="\\000aaaaaaaaaaaa"'}, 401),
        ("/api/v1/me", {"Host": "elsewhere.example"}, 400),
        ("/api/v1/me", {"Origin": "http://["}, 401),
    ],
    ids=lambda value: str(value)[:30],
)
def test_odd_queries_and_headers(live, target, headers, status):
    wire = http.client.HTTPConnection(live.url.removeprefix("http://"), timeout=30)
    wire.request("GET", target, headers=headers)
    response = wire.getresponse()
    assert response.status == status
    assert json.load(response)["error"]["message"]
    wire.close()


def test_a_write_for_a_player_who_was_just_deleted_may_be_retried(transactional_db, ann):
    player = ann.player
    ann.delete("/me", password=PASSWORD)
    with pytest.raises(IntegrityError) as caught:
        start_practice(player, open_deal(1))
    assert as_api_error(caught.value).status == 503
