"""Tells a supervisor how the service is."""

from django.http import HttpRequest, JsonResponse


def alive(request: HttpRequest) -> JsonResponse:
    """The process takes requests. It says nothing of the database or Redis."""
    return JsonResponse({"status": "ok"})
