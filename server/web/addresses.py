"""Where people reach this server, and what they are told when a proxy or a setting is wrong.

Each such fault goes to the operator's log too, with the setting that mends it.
"""

import logging
import math
import time

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from server.core.words import worded
from spider.words import Sentence, joined, say

logger = logging.getLogger(__name__)

#: Anyone can cause these warnings, so each is logged at most this often.
WARN_EVERY_SECONDS = 60
SOCKETS_BLOCKED = say(
    "This request for a WebSocket arrived without its Upgrade header, so live updates are off. "
    "The operator must let the proxy pass WebSockets; for nginx, set proxy_http_version 1.1, "
    'proxy_set_header Upgrade $http_upgrade and proxy_set_header Connection "upgrade".'
)

_warned_at: dict[str, float] = {}


def public_url(path: str = "") -> str:
    """The absolute form of `path`, fit to be shared."""
    return f"{settings.PUBLIC_URL or settings.LISTENING_URL}{path}"


def explain_csrf_failure(request: HttpRequest) -> Sentence:
    origin = request.headers.get("Origin", "")
    if origin and origin not in (settings.PUBLIC_URL, f"{request.scheme}://{request.get_host()}"):
        return explain_address(origin)
    if settings.CSRF_COOKIE_NAME not in request.COOKIES:
        return say(
            "The CSRF cookie did not arrive. Allow cookies for this site, and reload the page."
        )
    return say("The CSRF token is missing or out of date. Reload the page, and try again.")


def explain_address(address: str) -> Sentence:
    """For a visitor who came by an origin or host that the server does not take for its own."""
    own = [say("It expects %(address)s.", address=settings.PUBLIC_URL)]
    message = joined(
        say(
            "The server does not know %(address)s as its own address.", address=repr(address[:100])
        ),
        *(own if settings.PUBLIC_URL else []),
        say("If players should use that address, the operator must set SPIDER_PUBLIC_URL to it."),
    )
    _warn("address", message)
    return message


def note_blocked_socket() -> None:
    _warn("sockets", SOCKETS_BLOCKED)


def note_forwarding(request: HttpRequest) -> None:
    if not settings.TRUSTED_PROXIES and "HTTP_X_FORWARDED_FOR" in request.META:
        _warn(
            "forwarding",
            f"X-Forwarded-For from {request.META.get('REMOTE_ADDR')} is ignored. If that is your "
            "proxy, set SPIDER_TRUSTED_PROXIES to it, or all its visitors share one rate limit.",
        )


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Django's view for a refused form, which here means the admin's."""
    return render(
        request, "403.html", {"reason": worded(explain_csrf_failure(request))}, status=403
    )


def _warn(kind: str, message: str) -> None:
    if time.monotonic() - _warned_at.get(kind, -math.inf) >= WARN_EVERY_SECONDS:
        _warned_at[kind] = time.monotonic()
        logger.warning("%s", message)
