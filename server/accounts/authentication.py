"""Who a request is from: a bearer token for programs, the session cookie for our own pages."""

import time
from typing import Any, Final

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request

from server.accounts.models import Player
from server.accounts.selectors import ban_notice, token_holder
from server.accounts.services.accounts import note_visit
from server.core.errors import ApiError
from server.web import addresses
from spider.words import say

#: In the session: somebody whom a provider has vouched for, and who has yet to choose a name.
NEWCOMER: Final = "newcomer"
#: In the session: who last came back from a provider, and when.
_VOUCHED: Final = "vouched"
#: For this long, that stands in for the password of an account that has none.
VOUCHED_SECONDS: Final = 600


def note_vouching(session: SessionBase, player: Player) -> None:
    session[_VOUCHED] = [player.id, time.time()]


def was_just_vouched_for(session: SessionBase, player: Player) -> bool:
    player_id, moment = session.get(_VOUCHED, ("", 0))
    return bool(player_id == player.id and time.time() - moment < VOUCHED_SECONDS)


def bearer(authorization: str) -> Player | None:
    """The player that an `Authorization` header names; None if it offers no bearer token."""
    scheme, _, token = authorization.partition(" ")
    if scheme.lower() != "bearer":
        return None
    if player := token_holder(token.strip()):
        return player
    raise ApiError("unauthenticated", say("This token is not valid."))


def caller(request: Request) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def logged_in(request: Request) -> Player:
    """The caller of a route that is not `public`."""
    assert isinstance(request.user, Player)
    return request.user


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, None] | None:
        player = bearer(request.META.get("HTTP_AUTHORIZATION", ""))
        if player and player.guest:
            note_visit(player)
        return (player, None) if player else None


class CookieAuthentication(SessionAuthentication):
    """A banned player is a visitor, whose `request.auth` is what to say where a login is needed."""

    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        if not request.COOKIES.get(settings.SESSION_COOKIE_NAME, "").isalnum():
            return None
        found = super().authenticate(request)
        if found:
            note_visit(found[0])
            _renew(request.session)
        elif banned := _banned_holder(request.session):
            return AnonymousUser(), ban_notice(banned)
        return found

    def enforce_csrf(self, request: Request) -> None:
        try:
            super().enforce_csrf(request)
        except PermissionDenied:
            raise ApiError("forbidden", addresses.explain_csrf_failure(request)) from None


def _banned_holder(session: SessionBase) -> Player | None:
    banned = Player.objects.filter(id=session.get(auth.SESSION_KEY), is_active=False).first()
    proof = session.get(auth.HASH_SESSION_KEY, "")
    return (
        banned if banned and constant_time_compare(proof, banned.get_session_auth_hash()) else None
    )


def _renew(session: SessionBase) -> None:
    """A session ends a year after it was last saved, so one that is in use is saved once a day."""
    today = timezone.now().date().isoformat()
    if session.get("used_on") != today:
        session["used_on"] = today


class _DescribedBySchemaHook(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    """Tells drf-spectacular that `server.api.schema` describes these schemes itself."""

    target_class = BaseAuthentication
    match_subclasses = True
    priority = 1
    name: Any = []

    def get_security_requirement(self, auto_schema: object) -> list[Any]:
        return []

    def get_security_definition(self, auto_schema: object) -> list[Any]:
        return []
