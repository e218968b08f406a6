"""Listens to a socket for as long as it takes. Every message is a full state, so none is missed."""

import json
import logging
import time
from collections.abc import Generator
from typing import Any

from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import connect

from spider.client.errors import BadAnswer, ClientError, Unreachable
from spider.client.transport import Transport, pauses

log = logging.getLogger(__name__)

_TOO_MANY_REQUESTS = 429


def messages(transport: Transport, path: str) -> Generator[dict[str, Any], None, None]:
    """The socket's messages, across reconnections.

    Raises `ClientError` if it never opens, or stays shut for longer than the client's patience.
    """
    url = "ws" + transport.url.removeprefix("http") + path
    deadline, backoff = 0.0, pauses()
    while True:
        try:
            with connect(
                url, additional_headers=transport.headers, open_timeout=transport.timeout
            ) as socket:
                for text in socket:
                    deadline, backoff = 0.0, pauses()
                    transport.has_answered = True
                    yield _decoded(text)
            error: ClientError = Unreachable(f"{url} was closed by the server")
        except (OSError, WebSocketException) as cause:
            if _refused(cause):
                raise ClientError(f"{url} was refused: {cause}") from cause
            error = Unreachable(f"no answer from {url}: {cause}")
        deadline = deadline or time.monotonic() + transport.patience
        pause = next(backoff)
        if not transport.has_answered or time.monotonic() + pause > deadline:
            raise error
        log.info("Reconnecting in %.1f s: %s", pause, error)
        time.sleep(pause)


def _refused(cause: Exception) -> bool:
    if not isinstance(cause, InvalidStatus):
        return False
    return cause.response.status_code < 500 and cause.response.status_code != _TOO_MANY_REQUESTS


def _decoded(text: str | bytes) -> dict[str, Any]:
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise BadAnswer("the server pushed something that is not a JSON object")
    return message
