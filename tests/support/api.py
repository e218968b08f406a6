"""Calls the API in this process, and checks every reply against the OpenAPI schema."""

import json
import re
import secrets
from functools import cache

from django.http import HttpResponse
from django.test import Client
from jsonschema import Draft202012Validator

from server.accounts.models import Player
from server.api.docs import openapi_json

PASSWORD = "ten-columns-five-deals"


class Caller:
    """A visitor, until `register` or `as_guest`."""

    def __init__(self):
        self.token = self.name = self.id = None

    def register(self, name=None, **body):
        name = name or f"p{secrets.token_hex(4)}"
        return self._become(self.post("/accounts", 201, username=name, password=PASSWORD, **body))

    def as_guest(self):
        return self._become(self.post("/guests", 201))

    def _become(self, account):
        self.token = account["token"]
        self.name, self.id = account["player"]["username"], account["player"]["id"]
        return self

    @property
    def player(self):
        return Player.objects.get(id=self.id)

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def send(self, method, path, body=b"", headers=None):
        """The response, with a streamed body read into `.content`. `body` is JSON or bytes."""
        raw = body if isinstance(body, bytes) else json.dumps(body)
        response = Client().generic(
            method,
            f"/api/v1{path}",
            raw,
            "application/json",
            headers=self.headers | (headers or {}),
        )
        if response.streaming:
            response = _buffered(response)
        check_against_schema(method, f"/api/v1{path}", response)
        return response

    def get(self, path, expect=200):
        return _body(self.send("GET", path), expect)

    def post(self, path, expect=200, **body):
        return _body(self.send("POST", path, body), expect)

    def put(self, path, expect=204, **body):
        return _body(self.send("PUT", path, body), expect)

    def delete(self, path, expect=204, **body):
        return _body(self.send("DELETE", path, body), expect)

    def move(self, game, *moves, expect=200):
        return self.post(
            f"/games/{game['id']}/moves", expect, after=game["move_count"], moves=moves
        )


def code(answer):
    return answer["error"]["code"]


@cache
def schema():
    return json.loads(openapi_json())


def check_against_schema(method, path, response):
    assert response.status_code != 500, f"{method} {path}: {response.content[:300]}"
    route = _route_of(path.partition("?")[0])
    operation = schema()["paths"].get(route, {}).get(method.lower())
    if operation is None:
        assert response.status_code in (401, 404, 405) or path.endswith("/schema"), path
        return
    status = str(response.status_code)
    assert status in operation["responses"], f"{method} {route} does not document {status}"
    for header in operation["responses"][status].get("headers", {}):
        assert header in response.headers
    media = operation["responses"][status].get("content", {})
    if not media:
        assert not response.content
        return
    media_type = response["Content-Type"].partition(";")[0]
    assert media_type in media
    if media_type == "application/json":
        _validator(route, method.lower(), status).validate(json.loads(response.content))


def _route_of(path, part="paths"):
    routes = sorted(schema()[part], key=lambda route: route.count("{"))
    return next((r for r in routes if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", r), path)), None)


@cache
def _validator(route, method, status):
    reply = schema()["paths"][route][method]["responses"][status]["content"]["application/json"]
    return _validator_for(reply["schema"])


@cache
def message_validator(path):
    """For what the server sends on the socket at `path`."""
    return _validator_for(schema()["x-sockets"][_route_of(path, "x-sockets")]["sends"])


def _validator_for(shape):
    closed = {  # a field that the schema does not name is a mismatch too
        name: part | {"additionalProperties": False}
        for name, part in schema()["components"]["schemas"].items()
    }
    return Draft202012Validator(shape | {"components": {"schemas": closed}})


def _buffered(response):
    return HttpResponse(response.getvalue(), status=response.status_code, headers=response.headers)


def _body(response, expect):
    assert response.status_code == expect, f"{response.status_code} {response.content[:400]}"
    return json.loads(response.content) if response.content else None
