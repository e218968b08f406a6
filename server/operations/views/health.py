"""Tells a supervisor, or a visitor, how the service is."""

import sys

from django import db
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from server.api.failures import as_api_error, error_response
from server.core import lanes
from server.core.errors import ApiError
from server.operations.selectors import readiness
from server.web.routing import in_lane


@in_lane(lanes.HEALTH)
def alive(request: HttpRequest) -> JsonResponse:
    """The process takes requests. It says nothing of the database or Redis."""
    return JsonResponse({"status": "ok"})


def ready(request: HttpRequest) -> JsonResponse:
    found = readiness.checks()
    if failing := [name for name, passed in found.items() if not passed]:
        message = f"Not ready: {', '.join(failing)}."
        return error_response(ApiError("not_ready", message, checks=found))
    return JsonResponse({"status": "ok", "checks": found})


def server_error(request: HttpRequest) -> HttpResponse:
    """Answers a failure outside the API's views, as in a page or in saving a session."""
    fault = sys.exception()
    outage = isinstance(fault, db.OperationalError | db.InterfaceError)
    error = (
        as_api_error(fault) if isinstance(fault, Exception) and outage else ApiError("server_error")
    )
    if request.path.startswith("/api/"):
        return error_response(error)
    # With no request, since asking who is logged in needs the database.
    page = HttpResponse(render_to_string("500.html", {"site_name": settings.SITE_NAME}), status=500)
    if error.retry_after:
        page.status_code, page["Retry-After"] = error.status, error.retry_after
    return page
