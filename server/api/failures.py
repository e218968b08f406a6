"""Answers any exception with the contract's `{"error": {"code", "message"}}`."""

import logging
from collections.abc import Mapping

from django import db
from django.core import exceptions as django_errors
from django.http import Http404, JsonResponse
from rest_framework import exceptions as drf_errors

from server.core import stalls
from server.core.errors import ApiError, Outage
from spider.words import say

logger = logging.getLogger(__name__)


def as_api_error(error: Exception) -> ApiError:
    """What a client is told of `error`. An unexpected one is logged, and its text kept back."""
    match error:
        case ApiError():
            return error
        case Http404():
            return ApiError("not_found")
        case drf_errors.MethodNotAllowed():
            return ApiError("method_not_allowed")
        case drf_errors.PermissionDenied():
            return ApiError("forbidden", str(error.detail))
        case django_errors.RequestDataTooBig():
            return ApiError("too_large")
        case drf_errors.ParseError() | django_errors.SuspiciousOperation():
            return ApiError("invalid")
        case db.OperationalError() | db.InterfaceError():
            logger.warning("The database is not available: %s", _kind_of(error))
            stalls.note_outage()
            return Outage()
        case db.IntegrityError() if "foreign key" in str(error).lower():
            return ApiError("not_ready", say("Something that this request names was just deleted."))
    logger.error("Unexpected failure", exc_info=error)
    return ApiError("server_error")


def _kind_of(error: Exception) -> str:
    """Such as `DiskFull` or `SQLITE_FULL`. The error's own text may quote a row."""
    cause = error.__cause__ or error
    return getattr(cause, "sqlite_errorname", type(cause).__name__)


def error_response(error: ApiError) -> JsonResponse:
    response = JsonResponse(error.body(), status=error.status)
    if error.retry_after:
        response["Retry-After"] = error.retry_after
    if error.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def answer_exception(error: Exception, context: Mapping[str, object]) -> JsonResponse:
    return error_response(as_api_error(error))
