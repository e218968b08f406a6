"""Signing up, logging in and out, and looking after one's own account."""

from importlib.metadata import version
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.text import slugify
from rest_framework.request import Request
from rest_framework.response import Response

from server.accounts import payloads, serializers
from server.accounts.authentication import (
    CookieAuthentication,
    caller,
    logged_in,
    was_just_vouched_for,
)
from server.accounts.models import Player, name_key
from server.accounts.payloads import (
    AccountJson,
    NewAccountJson,
    PlayerJson,
    player_json,
    token_json,
)
from server.accounts.services import accounts, recovery, resets
from server.api import rates
from server.api.downloads import json_file
from server.api.paging import PageQuery, page
from server.api.times import iso
from server.api.views import ApiView, endpoint
from server.core import lanes, site
from server.core.errors import ApiError
from server.core.words import worded
from spider.words import say


class AccountView(ApiView):
    def wants_cookie(self) -> bool:
        """CSRF is checked even for a visitor, or another site could log them in as somebody."""
        if self.body["session"]:
            CookieAuthentication().enforce_csrf(self.request)
        return bool(self.body["session"])

    def admit(
        self, player: Player, *, cookie: bool, token_name: str = "", recovery_code: str = ""
    ) -> Response:
        accounts.note_login(self.request.user, player)
        if cookie:
            auth.login(self.request, player)
        else:
            self.keep_session(player)
        token = None if cookie else accounts.issue_token(player, token_name)[1]
        answer = Response(AccountJson(player=player_json(player), token=token), 201)
        if recovery_code:
            answer.data["recovery_code"] = recovery_code
        if cookie and player.language:  # which then takes the place of this browser's
            answer.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
        return answer

    def keep_session(self, player: Player) -> None:
        """A new password ends every session of the player's but the one that set it."""
        by_cookie = isinstance(self.request.successful_authenticator, CookieAuthentication)
        if by_cookie and self.request.user == player:
            auth.update_session_auth_hash(self.request, player)

    def count_attempt(self, username: str) -> None:
        """Counted by address too, so that a stranger's guesses cannot lock the owner out."""
        rates.spend("password", f"{name_key(username)} {self.address}")

    def credited_player(self) -> Player:
        self.count_attempt(self.body["username"])
        return accounts.check_credentials(
            username=self.body["username"], password=self.body["password"]
        )

    def confirm_password(self, player: Player) -> None:
        """An account that has none shows instead that it has just come from its provider."""
        if player.guest or player.has_usable_password():
            self.count_attempt(player.username)
            accounts.confirm_password(player, self.body["password"])
        elif not was_just_vouched_for(self.request.session, player):
            raise ApiError("forbidden", say("Sign in again first, to show that it is you."))

    def proven_player(self) -> Player:
        """The caller, for a change that a stolen session or token must not be enough for."""
        player = logged_in(self.request)
        if player.guest:
            raise ApiError("forbidden", say("Sign up first."))
        self.confirm_password(player)
        return player


class Accounts(AccountView):
    @endpoint(
        "signUp",
        "Sign up",
        body=serializers.NewAccount,
        replies={201: NewAccountJson},
        public=True,
        rate="signup",
        lane=lanes.PASSWORDS,
    )
    def post(self, request: Request) -> Response:
        """Sent by a guest, it upgrades that guest, who keeps their games."""
        cookie, sender = self.wants_cookie(), caller(request)
        player = accounts.register(
            username=self.body["username"],
            password=self.body["password"],
            bot=self.body["bot"],
            invite=self.body["invite"],
            guest=sender if sender and sender.guest else None,
        )
        return self.admit(player, cookie=cookie, recovery_code=recovery.new_code(player))


class Guests(AccountView):
    @endpoint(
        "createGuest",
        "Play as a guest",
        body=serializers.NewGuest,
        replies={201: AccountJson},
        public=True,
        rate="guests",
    )
    def post(self, request: Request) -> Response:
        """A guest can play everything, and is listed on the boards after signing up.

        With `session`, a browser that is logged in already keeps its player, who is the answer.
        """
        cookie, present = self.wants_cookie(), caller(request)
        if (
            cookie
            and present
            and isinstance(request.successful_authenticator, CookieAuthentication)
        ):
            return Response(AccountJson(player=player_json(present), token=None), 201)
        return self.admit(accounts.create_guest(), cookie=cookie)


class Tokens(AccountView):
    @endpoint(
        "logInForToken",
        "Get a token with a name and password",
        body=serializers.TokenLogin,
        replies={201: AccountJson},
        public=True,
        rate="login",
        lane=lanes.PASSWORDS,
    )
    def post(self, request: Request) -> Response:
        return self.admit(self.credited_player(), cookie=False, token_name=self.body["name"])


class Session(AccountView):
    @endpoint(
        "logIn",
        "Log a browser in",
        body=serializers.Credentials,
        replies={201: AccountJson},
        public=True,
        rate="login",
        lane=lanes.PASSWORDS,
    )
    def post(self, request: Request) -> Response:
        """Sets the session cookie, and needs a CSRF token. Programs use `POST /tokens`."""
        CookieAuthentication().enforce_csrf(request)
        return self.admit(self.credited_player(), cookie=True)

    @endpoint("logOut", "Log a browser out", replies={204: None}, public=True)
    def delete(self, request: Request) -> Response:
        if isinstance(request.successful_authenticator, CookieAuthentication):
            auth.logout(request)
        return Response(status=204)


class PasswordResets(AccountView):
    @endpoint(
        "resetPassword",
        "Choose a new password with a link",
        body=serializers.PasswordReset,
        replies={201: NewAccountJson},
        public=True,
        rate="login",
        lane=lanes.PASSWORDS,
    )
    def post(self, request: Request) -> Response:
        """A link works once. It ends every session, earlier token and recovery code."""
        cookie = self.wants_cookie()
        player = resets.reset_password(self.body["code"], self.body["new_password"])
        return self.admit(player, cookie=cookie, recovery_code=recovery.new_code(player))


class Me(AccountView):
    @endpoint("getMe", "Who am I", replies={200: PlayerJson})
    def get(self, request: Request) -> Response:
        return Response(player_json(logged_in(request)))

    @endpoint(
        "deleteMe",
        "Delete my account",
        body=serializers.Farewell,
        replies={204: None},
        lane=lanes.PASSWORDS,
    )
    def delete(self, request: Request) -> Response:
        """Removes the account, its games and its results for good. The body is `{"password"}`.

        Games against a rival on a sealed deal stay in that challenge, without the name.
        """
        player = logged_in(request)
        if not player.guest:
            self.confirm_password(player)
        accounts.delete_player(player)
        request.session.flush()
        return Response(status=204)


class Password(AccountView):
    @endpoint(
        "changePassword",
        "Change my password",
        body=serializers.PasswordChange,
        replies={204: None},
        lane=lanes.PASSWORDS,
    )
    def post(self, request: Request) -> Response:
        """Other browsers are logged out. Tokens keep working until they are revoked."""
        player = logged_in(request)
        self.confirm_password(player)
        accounts.change_password(player, self.body["new_password"])
        self.keep_session(player)
        return Response(status=204)


class Language(ApiView):
    @endpoint(
        "chooseLanguage", "Choose my language", body=serializers.LanguageChoice, replies={204: None}
    )
    def post(self, request: Request) -> Response:
        """For the pages, in any browser that I log in to. The API follows `Accept-Language`."""
        accounts.choose_language(logged_in(request), self.body["language"])
        return Response(status=204)


class MyTokens(ApiView):
    @endpoint("listTokens", "My tokens", query=PageQuery, replies={200: payloads.TokenPageJson})
    def get(self, request: Request) -> Response:
        tokens = logged_in(request).tokens.order_by("-created_at", "id")
        return Response(page(request, self.query, tokens, token_json))

    @endpoint(
        "createToken",
        "Make a token",
        body=serializers.TokenName,
        replies={201: payloads.NewTokenJson},
        rate="tokens",
    )
    def post(self, request: Request) -> Response:
        token, secret = accounts.issue_token(logged_in(request), self.body["name"])
        return Response(payloads.NewTokenJson(**token_json(token), token=secret), 201)


class MyToken(ApiView):
    @endpoint("revokeToken", "Revoke a token", replies={204: None}, errors=["not_found"])
    def delete(self, request: Request, id: str) -> Response:
        accounts.revoke_token(logged_in(request), id)
        return Response(status=204)


class MyData(ApiView):
    @endpoint(
        "exportMe",
        "Export my data",
        replies={200: dict[str, Any]},
        rate="exports",
        lane=lanes.HEAVY,
    )
    def get(self, request: Request) -> StreamingHttpResponse:
        """Everything kept about the caller, as one JSON file: account, tokens, games and more."""
        player = logged_in(request)
        parts: dict[str, object] = {
            "player": {
                **player_json(player),
                "created_at": iso(player.created_at),
                "language": player.language or None,
            },
            "tokens": [token_json(token) for token in player.tokens.order_by("created_at")],
        }
        for export in accounts.EXPORTS:
            parts |= export(player)
        name = slugify(settings.SITE_NAME, allow_unicode=True) or "export"
        return json_file(f"{name}.json", parts)


class Server(ApiView):
    @endpoint("getServer", "About this server", replies={200: payloads.ServerJson}, public=True)
    def get(self, request: Request) -> Response:
        about = payloads.ServerJson(
            name=settings.SITE_NAME,
            version=version("spider-arena"),
            invite_only=settings.INVITE_ONLY,
            contact=worded(site.contact()),
            languages=[code for code, _ in settings.LANGUAGES],
            time_zone=settings.TIME_ZONE,
            min_ms_per_move=settings.MIN_MS_PER_MOVE,
            now=iso(timezone.now()),
        )
        return Response(about)
