"""django-allauth does the OAuth, and stops once it knows who has come back.

From there the accounts' own rules apply, so none of its pages, forms or mail is used.
"""

import logging
from typing import Any, NoReturn
from urllib.parse import urlencode

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter, get_adapter
from allauth.socialaccount.providers import registry
from allauth.socialaccount.providers.base import AuthError, AuthProcess
from allauth.socialaccount.providers.discord.provider import DiscordProvider
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from server.accounts.authentication import NEWCOMER, note_vouching
from server.accounts.models import MAX_NAME_LENGTH, Player
from server.accounts.selectors import ban_notice
from server.accounts.services import accounts, identities
from server.accounts.services.identities import Identity
from server.core.errors import ApiError
from spider.words import say

logger = logging.getLogger(__name__)

#: What allauth lets through when a provider is away, or answers with something else than it should.
_FAULTS = (OSError, ValueError, LookupError, TypeError, AttributeError)

registry.register(DiscordProvider)
registry.register(OpenIDConnectProvider)


def start(request: HttpRequest, provider_id: str, next_page: str, linking: str | None) -> str:
    """The provider's address. `linking` is the id of a player who is adding it to their account."""
    provider = get_adapter().get_provider(request, provider_id)
    try:
        response = provider.redirect(request, AuthProcess.LOGIN, next_page, {"linking": linking})
    except _FAULTS as fault:
        raise _failed(provider_id, fault) from None
    return str(response.url)


def finish(request: HttpRequest, provider_id: str) -> HttpResponse:
    provider = get_adapter().get_provider(request, provider_id)
    try:
        view = OAuth2CallbackView.adapter_view(provider.get_oauth2_adapter(request))
        response: HttpResponse = view(request)
    except ApiError as refusal:
        return _explain(request, refusal)
    except _FAULTS as fault:
        return _explain(request, _failed(provider_id, fault))
    return response


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def populate_user(self, request: HttpRequest, sociallogin: Any, data: Any) -> Any:
        """Drops the profile and its addresses, before allauth can store them or match by them."""
        sociallogin.account.provider = settings.SIGN_INS[sociallogin.provider.sub_id].issuer
        sociallogin.account.extra_data, sociallogin.email_addresses = {}, []
        name = str(data.get("username") or "").partition("@")[0]
        sociallogin.state["suggestion"] = name[:MAX_NAME_LENGTH]
        return sociallogin.user

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> NoReturn:
        identity = Identity(sociallogin.account.provider, sociallogin.account.uid)
        raise ImmediateHttpResponse(_welcome(request, identity, sociallogin.state))

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: str | None = None,
        exception: Exception | None = None,
        extra_context: Any = None,
    ) -> NoReturn:
        if exception:
            raise _failed(provider.sub_id, exception)
        if error == AuthError.CANCELLED:
            raise ApiError("forbidden", say("The sign-in was cancelled."))
        if (extra_context or {}).get("state"):
            raise _failed(provider.sub_id, PermissionError())
        raise ApiError("forbidden", say("This sign-in has expired. Start it again."))


def _welcome(request: HttpRequest, identity: Identity, state: dict[str, Any]) -> HttpResponse:
    request.session.pop(NEWCOMER, None)
    onwards = redirect(f"/sign-in?{urlencode({'next': state.get('next', '/')})}")
    if linking := state["data"]["linking"]:
        if not (isinstance(request.user, Player) and request.user.id == linking):
            raise ApiError("unauthenticated", say("Your session has ended. Log in to go on."))
        identities.link(request.user, identity)
    elif player := identities.holder(identity):
        if not player.is_active:
            raise ban_notice(player)
        accounts.note_login(request.user, player)
        auth.login(request, player)
        note_vouching(request.session, player)
        if player.language:  # which then takes the place of this browser's
            onwards.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
    else:
        ticket = identities.ticket_for(identity)
        request.session[NEWCOMER] = {"ticket": ticket, "name": state["suggestion"]}
    return onwards


def _failed(provider_id: str, fault: Exception) -> ApiError:
    """Only the kind of fault is logged, since its text may quote a token."""
    name = settings.SIGN_INS[provider_id].name
    logger.warning("Signing in with %s failed (%s)", name, type(fault).__name__)
    return ApiError(
        "not_ready", say("Signing in with %(provider)s did not work. Try again.", provider=name)
    )


def _explain(request: HttpRequest, refusal: ApiError) -> HttpResponse:
    context = {"problem": refusal.message()}
    return render(request, "account/sign-in-failed.html", context, status=refusal.status)
