"""Tells callers apart by what they send, before any database has been asked who they are."""

import ipaddress
from collections.abc import Mapping
from typing import Any, NamedTuple


class Caller(NamedTuple):
    address: str
    #: Their token or cookies, unchecked. Anyone can invent one, but nobody can guess another's.
    login: bytes = b""


def caller_of(scope: Mapping[str, Any]) -> Caller:
    """The caller of an ASGI request or socket."""
    client, headers = scope.get("client"), dict(scope["headers"])
    login = headers.get(b"authorization") or headers.get(b"cookie", b"")
    return Caller(address_key(client[0] if client else ""), login)


def address_key(address: str) -> str:
    """One caller's addresses as one key: an IPv6 customer has a whole /64 to choose from."""
    if ":" not in address:
        return address
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))
