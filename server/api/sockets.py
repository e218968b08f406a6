"""Describes the sockets in the schema. OpenAPI has no place for them, so they are an extension."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple, get_args, get_type_hints

from server.api.fields import Input
from server.api.json_schema import Schema, schema_of


class Protocol(NamedTuple):
    #: The `TypedDict` of each message that the server sends. Each has a literal `type`.
    sends: Sequence[Any]
    #: Who may connect, in words.
    login: str = "anyone"
    query: type[Input] | None = None
    #: What the client may send. It must be the body of a REST route too.
    receives: type[Input] | None = None


_protocols: dict[str, Protocol] = {}


def declare(route: str, protocol: Protocol) -> None:
    _protocols["/" + re.sub(r"<\w+:(\w+)>", r"{\1}", route)] = protocol


def extension() -> Schema:
    """The schema's `x-sockets`."""
    return {path: _described(protocol) for path, protocol in _protocols.items()}


def table() -> str:
    rows = ["| Path | For | The server sends | The client sends |", "|---|---|---|---|"]
    for path, protocol in _protocols.items():
        query = "&".join(f"{name}=" for name in _query_names(protocol))
        sends = " or ".join(map(_in_brief, protocol.sends))
        receives = f"`{_request_name(protocol.receives)}`" if protocol.receives else ""
        rows.append(f"| `{path}{query and '?'}{query}` | {protocol.login} | {sends} | {receives} |")
    return "\n".join(rows)


def _described(protocol: Protocol) -> Schema:
    described: Schema = {
        "login": protocol.login,
        "query": _query_names(protocol),
        "sends": {"oneOf": [schema_of(message) for message in protocol.sends]},
    }
    if protocol.receives:
        described["receives"] = {"$ref": f"#/components/schemas/{_request_name(protocol.receives)}"}
    return described


def _query_names(protocol: Protocol) -> list[str]:
    return list(protocol.query().fields) if protocol.query else []


def _request_name(shape: type[Input]) -> str:
    return f"{shape.__name__}Request"


def _in_brief(message: Any) -> str:
    [kind] = get_args(get_type_hints(message)["type"])
    return f"`{message.__name__.removesuffix('Json')}`, of type `{kind}`"
