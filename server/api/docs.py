"""Serves the OpenAPI schema and its pages, and answers for routes that do not exist."""

import json
import threading
from functools import cache

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views import defaults
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from rest_framework.utils.encoders import JSONEncoder

from server.api.failures import error_response
from server.core.errors import ApiError
from server.core.words import ENGLISH, best_language, worded
from server.web import addresses
from spider.words import say

#: drf-spectacular loads its extensions in a way that fails if two threads do so at once.
_generating = threading.Lock()


def openapi_json() -> str:
    """In English, whoever asks first."""
    with _generating, translation.override(ENGLISH):
        return _generated()


@cache
def _generated() -> str:
    return json.dumps(SchemaGenerator().get_schema(public=True), cls=JSONEncoder)  # type: ignore[no-untyped-call]


@csrf_exempt
def openapi(request: HttpRequest) -> HttpResponse:
    if request.method not in ("GET", "HEAD"):
        return error_response(ApiError("method_not_allowed"))
    return HttpResponse(openapi_json(), content_type="application/json")


@require_safe
def browse(request: HttpRequest) -> HttpResponse:
    return render(request, "api-docs.html")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return error_response(ApiError("not_found", say("There is no such route; see /api/docs.")))
    if request.path.startswith("/ws/"):
        if "Sec-WebSocket-Key" in request.headers:  # a client asked for one, so a proxy stripped it
            addresses.note_blocked_socket()
        return error_response(ApiError("upgrade_required", addresses.SOCKETS_BLOCKED))
    return defaults.page_not_found(request, exception)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """It chooses the language, since a wrong host is refused before the middleware does."""
    message = say("The request cannot be read.")
    if isinstance(exception, DisallowedHost):
        message = addresses.explain_address(request.headers.get("Host", ""))
    accepted = request.headers.get("Accept-Language", "")
    if request.path.startswith("/api/"):
        with translation.override(best_language(accepted)):
            return error_response(ApiError("invalid", message))
    with translation.override(best_language(accepted, settings.SITE_LANGUAGE)):
        return HttpResponse(worded(message), status=400, content_type="text/plain; charset=utf-8")
