"""The parts of the OpenAPI schema that drf-spectacular cannot read off the views."""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping
from http import HTTPStatus
from pathlib import Path
from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiExample, OpenApiResponse

import spider
from server.api import sockets
from server.api.converters import PATH_PARAMETERS
from server.api.fields import Input
from server.api.json_schema import COMPONENTS, Schema, schema_of
from server.core import limits
from server.core.errors import FAILURES, REFUSALS

_RETRY_AFTER = {
    "description": "Seconds to wait before trying again.",
    "required": True,
    "schema": {"type": "integer", "minimum": 1},
}
_ABOUT_POSITION = {
    "description": (
        "`columns` has ten lists, the buried card first; `down` counts the face-down cards of "
        "each; `stock` is in dealing order; `runs` lists the suits lifted off."
    ),
    "examples": [spider.deal(2, 1).view().to_json()],
}


def security(public: bool) -> list[dict[str, list[str]]]:
    logged_in: list[dict[str, list[str]]] = [{"token": []}, {"cookie": []}]
    return [*logged_in, {}] if public else logged_in


def examples(body: type[Input] | None) -> list[OpenApiExample]:
    return [OpenApiExample("example", body.example, request_only=True)] if body else []


def responses(replies: Mapping[int, object], codes: Collection[str]) -> dict[Any, OpenApiResponse]:
    found: dict[Any, OpenApiResponse] = {}
    for status, shape in replies.items():
        phrase = HTTPStatus(status).phrase
        if isinstance(shape, str):
            found[status, shape] = OpenApiResponse(OpenApiTypes.STR, phrase)
        else:
            found[status] = OpenApiResponse(schema_of(shape) if shape else None, phrase)
    meanings: dict[int, dict[str, str]] = defaultdict(dict)
    for code, failure in FAILURES.items():
        if code in codes:
            meanings[failure.status][code] = failure.meaning
    if "refused" in codes:
        meanings[422] = REFUSALS
    return found | {status: _failure(meanings[status]) for status in sorted(meanings)}


def _failure(meanings: Mapping[str, str]) -> OpenApiResponse:
    details = {
        "code": {"type": "string", "enum": list(meanings)},
        "message": {"type": "string"},
    }
    body: Schema = {"error": {"type": "object", "properties": details, "required": list(details)}}
    if "invalid" in meanings:
        details["fields"] = schema_of(dict[str, str]) | {"description": "The faults by field."}
    if "not_ready" in meanings:
        about = "If true, the request had no effect, so it is safe to send again."
        details["nothing_changed"] = {"type": "boolean", "description": about}
    if "wrong_rank" in meanings:
        details["index"] = {"type": "integer", "description": "Its place in the list, from 0."}
    if "unauthenticated" in meanings:
        body["banned"] = {"type": "boolean", "description": "The message then says why."}
    if meanings.keys() & {"stale", "game_over", "hint_unavailable"}:
        body["game"] = {"$ref": "#/components/schemas/Game"}
    code, message = next(iter(meanings.items()))
    return OpenApiResponse(
        {"type": "object", "properties": body, "required": ["error"]},
        "\n".join(f"- `{code}`: {meaning}" for code, meaning in meanings.items()),
        [OpenApiExample(code, {"error": {"code": code, "message": message}})],
    )


def complete(result: Schema, **context: object) -> Schema:
    """drf-spectacular's last step."""
    result["info"]["description"] = _introduction()
    result["x-sockets"] = sockets.extension()
    for shape in result["components"]["schemas"].values():
        _put_defaults_in_words(shape)
    result["components"]["schemas"] |= COMPONENTS
    result["components"]["schemas"]["Position"] = COMPONENTS["Position"] | _ABOUT_POSITION
    result["components"]["securitySchemes"] = {
        "token": {"type": "http", "scheme": "bearer"},
        "cookie": {
            "type": "apiKey",
            "in": "cookie",
            "name": "sessionid",
            "description": "For this server's own pages, with the header `X-CSRFToken`.",
        },
    }
    for route in result["paths"].values():
        for operation in route.values():
            for parameter in operation.get("parameters", []):
                if parameter["in"] == "path":
                    parameter["schema"] = PATH_PARAMETERS[parameter["name"]]
            for status in operation["responses"].keys() & {"429", "503"}:
                operation["responses"][status]["headers"] = {"Retry-After": _RETRY_AFTER}
    return result


def _put_defaults_in_words(shape: Schema) -> None:
    """A generator such as openapi-typescript makes a field with a `default` a required one."""
    for field in shape.get("properties", {}).values():
        if "default" in field:
            default = f"Default: `{json.dumps(field.pop('default'))}`."
            field["description"] = f"{field.get('description', '')}\n\n{default}".lstrip()
        _put_defaults_in_words(field)


def rate_table() -> str:
    rows = [
        f"| {rate.what.capitalize()} | {rate.requests:,} in {rate.seconds // 60} min | {rate.per} |"
        for rate in limits.RATES.values()
    ]
    return "\n".join(["| What | Limit | For each |", "|---|---|---|", *rows])


def _introduction() -> str:
    errors = [
        f"| {status} | `{code}` | {meaning} |" for code, (status, meaning) in FAILURES.items()
    ]
    errors += [f"| 422 | `{code}` | {meaning} |" for code, meaning in REFUSALS.items()]
    text = Path(__file__).with_name("introduction.md").read_text(encoding="utf-8")
    return (
        text.replace("<!-- errors -->", "\n".join(errors))
        .replace("<!-- sockets -->", sockets.table())
        .replace("<!-- rates -->", rate_table())
        .replace("<!-- list -->", f"{limits.MAX_MOVES_IN_LIST:,}")
        .replace("<!-- game -->", f"{limits.MAX_MOVES_IN_GAME:,}")
        .replace("<!-- body -->", f"{limits.MAX_BODY_BYTES // 1024}")
        .replace("<!-- page -->", f"{limits.MAX_PAGE}")
    )
