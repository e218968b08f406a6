"""Chooses the language of each request."""

from django import db
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation

from server.core.words import ENGLISH, best_language
from server.web.middleware import View

#: The operator's pages are in English, as the manual is. The others are the same for everyone.
_IN_ENGLISH = ("/admin/", "/healthz", "/static/", "/service-worker.js")


def in_readers_language(get_response: View) -> View:
    """The API follows `Accept-Language` alone. A page goes by the visitor's own choice first."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        accepted, choice = request.headers.get("Accept-Language", ""), ""
        if request.path.startswith("/api/v1/"):
            language = best_language(accepted)
        elif request.path.startswith(_IN_ENGLISH):
            language = ENGLISH
        else:
            choice = _choice_of(request)
            language = choice or best_language(accepted, settings.SITE_LANGUAGE)
        with translation.override(language):
            response = get_response(request)
        response.setdefault("Content-Language", language)
        if choice:  # Safari drops a cookie after a week, if it was last set by a script
            response.set_cookie(
                settings.LANGUAGE_COOKIE_NAME,
                choice,
                settings.SESSION_COOKIE_AGE,
                secure=settings.HTTPS,
                samesite="Lax",
            )
        return response

    return respond


def _choice_of(request: HttpRequest) -> str:
    """What the switch was last set to in this browser, or else by this player in any browser."""
    offered = dict(settings.LANGUAGES)
    if (here := request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")) in offered:
        return here
    try:
        theirs = getattr(request.user, "language", "")
    except (db.OperationalError, db.InterfaceError):
        return ""  # the view meets the same fault, and explains it
    return theirs if theirs in offered else ""
