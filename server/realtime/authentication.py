"""Who is at the other end of a socket."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host

from server.accounts.authentication import bearer
from server.accounts.models import Player
from server.web import addresses
from server.web.sessions import SessionStore


def identify(scope: Mapping[str, Any]) -> Player | None:
    """The player, or None for a visitor. A token that is not valid raises `unauthenticated`.

    A browser attaches our cookie to a socket opened by any site, so it counts only with our Origin.
    """
    headers = {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
    if player := bearer(headers.get("authorization", "")):
        return player
    key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
    if not key or not key.isalnum():
        return None
    if not _is_own_origin(headers):
        if origin := headers.get("origin"):
            addresses.explain_address(origin)
        return None
    request = HttpRequest()
    request.session = SessionStore(key)
    user = auth.get_user(request)
    return user if isinstance(user, Player) else None


def _is_own_origin(headers: Mapping[str, str]) -> bool:
    origin, host = headers.get("origin", "").lower(), headers.get("host", "").lower()
    if origin and origin == settings.PUBLIC_URL:
        return True
    allowed = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return allowed and not settings.HTTPS and origin == f"http://{host}"
