"""Turns the bytes of a body or frame into a JSON object, or into the contract's error."""

import json
from collections.abc import Iterable, Mapping
from typing import IO, Any, NoReturn

from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from server.core.errors import ApiError
from server.core.limits import MAX_BODY_BYTES
from spider.words import say, say_counted


def parse_object(raw: bytes) -> dict[str, Any]:
    check_size(len(raw))
    try:
        value = _decoder.decode(raw.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        raise ApiError("invalid", say("The body is not valid JSON in UTF-8.")) from None
    if not isinstance(value, dict):
        raise ApiError("invalid", say("The body must be a JSON object."))
    return value


def check_size(length: int) -> None:
    if length > MAX_BODY_BYTES:
        raise ApiError(
            "too_large",
            say_counted(
                "A body may hold at most %(count)s byte.",
                "A body may hold at most %(count)s bytes.",
                MAX_BODY_BYTES,
            ),
        )


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(name)


_decoder = json.JSONDecoder(parse_constant=_refuse_constant)


class JsonObjectParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[bytes],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        return parse_object(stream.read(MAX_BODY_BYTES + 1))


class AlwaysJson(BaseContentNegotiation):
    """Ignores `Content-Type` and `Accept`, so that a plain `curl -d` works."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
