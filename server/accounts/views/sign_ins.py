"""Signing in with Discord or an OpenID Connect provider."""

from importlib import import_module
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET
from rest_framework.request import Request
from rest_framework.response import Response

from server.accounts import payloads, serializers
from server.accounts.authentication import NEWCOMER, CookieAuthentication, caller, note_vouching
from server.accounts.services import identities, recovery
from server.accounts.views.accounts import AccountView
from server.api.views import endpoint
from server.core import lanes
from server.core.errors import ApiError
from server.web.routing import in_lane
from spider.words import say


def _handshake() -> Any:
    """Its HTTP and JWT libraries are slow to load, and most servers have no provider."""
    return import_module("server.accounts.views.handshake")


def _offered(provider_id: str) -> str:
    if provider_id not in settings.SIGN_INS:
        raise ApiError("not_found", say("This server does not offer that way to sign in."))
    return provider_id


class SignIns(AccountView):
    @endpoint(
        "startSignIn",
        "Start signing in with a provider",
        body=serializers.SignIn,
        replies={201: payloads.SignInJson},
        errors=["not_found"],
        public=True,
        rate="login",
        lane=lanes.SIGN_INS,
    )
    def post(self, request: Request) -> Response:
        """For this server's pages: it needs a CSRF token, and ends in the same browser."""
        CookieAuthentication().enforce_csrf(request)
        provider_id, linking = _offered(self.body["provider"]), None
        if self.body["link"]:
            if caller(request) is None:
                raise ApiError("unauthenticated", say("Your session has ended. Log in to go on."))
            linking = self.proven_player().id
        url = _handshake().start(request._request, provider_id, self.body["next"], linking)
        return Response(payloads.SignInJson(url=url), 201)


class SignInAccounts(AccountView):
    @endpoint(
        "finishSignIn",
        "Sign up after signing in with a provider",
        body=serializers.SignInAccount,
        replies={201: payloads.NewAccountJson},
        public=True,
        rate="signup",
    )
    def post(self, request: Request) -> Response:
        """The account has no password. Sent by a guest, it upgrades that guest."""
        cookie, sender = self.wants_cookie(), caller(request)
        player = identities.register(
            self.body["ticket"],
            username=self.body["username"],
            invite=self.body["invite"],
            guest=sender if sender and sender.guest else None,
        )
        answer = self.admit(player, cookie=cookie, recovery_code=recovery.new_code(player))
        request.session.pop(NEWCOMER, None)
        if cookie:
            note_vouching(request.session, player)
        return answer


class MySignIns(AccountView):
    @endpoint(
        "unlinkSignIn",
        "Stop signing in with a provider",
        body=serializers.ProviderChoice,
        replies={204: None},
        errors=["not_found"],
        lane=lanes.PASSWORDS,
    )
    def delete(self, request: Request) -> Response:
        """The body is `{"provider", "password"}`. An account's only way in is refused."""
        provider = settings.SIGN_INS[_offered(self.body["provider"])]
        identities.unlink(self.proven_player(), provider.issuer)
        return Response(status=204)


@in_lane(lanes.SIGN_INS)
@require_GET
def callback(request: HttpRequest, provider_id: str) -> HttpResponse:
    """Where the provider sends the browser back to."""
    if provider_id not in settings.SIGN_INS:
        raise Http404
    response: HttpResponse = _handshake().finish(request, provider_id)
    return response
