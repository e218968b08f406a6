"""Lets a request that creates something be sent twice, with the header `Idempotency-Key`.

The new row's id is worked out from the caller, the key and the request. A repeat therefore finds
the row that the first request made, and the primary key keeps two at once from making two. Nothing
else is stored, and a key never expires.
"""

import json
from collections.abc import Callable
from typing import Final, TypeVar

from django.db import IntegrityError
from django.db.models import Model, QuerySet
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from server.core.errors import ApiError
from server.core.keyed_ids import id_from
from server.ids import new_id
from spider.words import say_counted

Row = TypeVar("Row", bound=Model)

HEADER: Final = "Idempotency-Key"
MAX_KEY_LENGTH: Final = 255
PARAMETER: Final = OpenApiParameter(
    HEADER,
    {"type": "string", "maxLength": MAX_KEY_LENGTH},
    OpenApiParameter.HEADER,
    description="Sent again with the same key and body, the request answers with what it made.",
)


def create_once(request: Request, rows: QuerySet[Row], create: Callable[[str], Row]) -> Row:
    """What `create` makes with the id that it is given, unless that is among `rows` already.

    Raises `key_used` if it has been made, and is no longer among them.
    """
    key = request.headers.get(HEADER)
    if not key:
        return create(new_id())
    if len(key) > MAX_KEY_LENGTH:
        raise ApiError(
            "invalid",
            say_counted(
                "%(header)s may have at most %(count)s character.",
                "%(header)s may have at most %(count)s characters.",
                MAX_KEY_LENGTH,
                header=HEADER,
            ),
        )
    row_id = id_from(json.dumps([request.user.pk, key, request.path, request.data], sort_keys=True))
    if made := _made(rows, row_id):
        return made
    try:
        return create(row_id)
    except (IntegrityError, ApiError):
        if made := _made(rows, row_id):  # by the same request, a moment ago
            return made
        raise


def _made(rows: QuerySet[Row], row_id: str) -> Row | None:
    if not rows.model._default_manager.filter(pk=row_id).exists():
        return None
    if made := rows.filter(pk=row_id).first():
        return made
    raise ApiError("key_used")
