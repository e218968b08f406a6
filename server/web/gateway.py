"""Hands HTTP requests to Django, on a fixed pool of threads.

Django's own ASGI handler starts a thread and a database connection for every request, which
doubles the cost of a move and lets one caller start any number of them. Here a request takes a
thread only in its lane's turn, after its body has arrived and before its reply is sent. A slow
client therefore holds none.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterable, Iterator, MutableMapping
from contextlib import contextmanager, suppress
from functools import partial
from io import BytesIO
from typing import Any, TypeAlias
from urllib.parse import quote_from_bytes

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections
from django.http import StreamingHttpResponse
from django.utils import timezone, translation

from server.core import lanes, limits, stalls
from server.core.callers import Caller, caller_of
from server.core.database import in_thread
from server.core.errors import ApiError
from server.core.words import language_of
from server.web.routing import lane_of

Message: TypeAlias = MutableMapping[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Message]]
Send: TypeAlias = Callable[[Message], Awaitable[None]]

#: Work in these lanes is dropped once its client has left. A move is made in any case.
_COSTLY = (lanes.HEAVY, lanes.PASSWORDS)
_PRINTABLE = bytes(range(33, 127))
_API_HEADERS = {
    b"content-type": b"application/json",
    b"access-control-allow-origin": b"*",
    b"access-control-expose-headers": b"retry-after",
}


class Gateway:
    def __init__(self) -> None:
        self._handler = WSGIHandler()
        # The thread that worked last goes first: its SQLite connection still has the pages that
        # it wrote, where any other must read them again.
        self._idle: list[Any] = [
            WSGIMiddleware(self._respond, workers=1) for _ in range(lanes.THREADS)
        ]

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        try:
            body = await _read_body(receive)
            if body is not None:
                await self._answer(_for_django(scope, body), receive, send)
        except ApiError as refusal:
            await _refuse(scope, send, refusal)

    async def _answer(self, request: Message, receive: Receive, send: Send) -> None:
        caller, lane = (
            caller_of(request),
            lane_of(request["method"], request["path"], request["body"]),
        )
        with _departure(receive, watch=lane in _COSTLY) as has_left:
            async with lane.turn(caller):
                if has_left():
                    return
                start, content = await self._ask_django(request, receive)
            await send(start)
            file = request.pop("download", None)
            if file and request["method"] != "HEAD":
                await _stream(file, caller, has_left, send)
            else:
                await send({"type": "http.response.body", "body": content})

    async def _ask_django(self, request: Message, receive: Receive) -> tuple[Message, bytes]:
        """The message that starts the reply, and the reply's body."""
        reply: list[Message] = []

        async def keep(message: Message) -> None:
            reply.append(message)

        thread = self._idle.pop()
        try:
            await thread(request, receive, keep)
        finally:
            self._idle.append(thread)
        return reply[0], b"".join(message["body"] for message in reply[1:])

    def _respond(self, environ: Any, start_response: Any) -> Iterable[bytes]:
        """The body comes along in the scope, which saves the thread a trip to the event loop."""
        scope = environ["asgi.scope"]
        environ["wsgi.input"] = BytesIO(scope["body"])
        with stalls.watched():
            response: Any = self._handler(environ, start_response)
        if not response.streaming:
            return response  # type: ignore[no-any-return]
        scope["download"] = response
        close_old_connections()
        return ()


async def _read_body(receive: Receive) -> bytes | None:
    """Up to one byte past the limit, which is enough to refuse it; None if the client left."""
    body, more = bytearray(), True
    try:
        async with asyncio.timeout(limits.PATIENCE_SECONDS):
            while more and len(body) <= limits.MAX_BODY_BYTES:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return None
                body += message.get("body", b"")
                more = message.get("more_body", False)
    except TimeoutError:
        raise ApiError("timeout") from None
    return bytes(body[: limits.MAX_BODY_BYTES + 1])


def _for_django(scope: Message, body: bytes) -> Message:
    """WSGI knows no chunked bodies, and cannot tell `_` from `-` in a header's name."""
    headers = [
        (name, value)
        for name, value in scope["headers"]
        if name not in (b"content-length", b"transfer-encoding") and b"_" not in name
    ]
    # An https address means that a proxy ends TLS, whether or not it says so.
    secure = settings.HTTPS and (b"x-forwarded-proto", b"http") not in headers
    return {
        **scope,
        "headers": [*headers, (b"content-length", b"%d" % len(body))],
        "body": body,
        "query_string": quote_from_bytes(scope["query_string"], _PRINTABLE).encode(),
        "received_at": timezone.now(),
        "scheme": "https" if secure else scope["scheme"],
    }


async def _refuse(scope: Message, send: Send, refusal: ApiError) -> None:
    """Answers a request that never reached Django."""
    with translation.override(language_of(scope)):
        if scope["path"].startswith("/api/"):
            text, headers = json.dumps(refusal.body()), dict(_API_HEADERS)
        else:
            text, headers = refusal.message(), {b"content-type": b"text/plain; charset=utf-8"}
    headers |= {b"content-length": b"%d" % len(text.encode()), b"cache-control": b"no-store"}
    if refusal.retry_after:
        headers[b"retry-after"] = b"%d" % refusal.retry_after
    else:
        headers[b"connection"] = b"close"  # the rest of its body may still be on the way
    await send(
        {"type": "http.response.start", "status": refusal.status, "headers": headers.items()}
    )
    await send({"type": "http.response.body", "body": text.encode()})


@contextmanager
def _departure(receive: Receive, *, watch: bool) -> Iterator[Callable[[], bool]]:
    """Gives a test of whether the client has left, which is all that can follow a whole body."""
    if not watch:
        yield lambda: False
        return
    disconnection = asyncio.ensure_future(receive())
    try:
        yield lambda: disconnection.done() and disconnection.result()["type"] == "http.disconnect"
    finally:
        disconnection.cancel()


async def _stream(
    file: StreamingHttpResponse, caller: Caller, has_left: Callable[[], bool], send: Send
) -> None:
    """Makes each piece in a turn of its own, and only while the client is there and reading.

    A download that is given up never gets its last message, so it cannot pass for a whole file.
    """
    next_piece, more = partial(next, iter(file), None), True
    with suppress(TimeoutError):
        while more:
            async with lanes.HEAVY.turn(caller, patient=True):
                if has_left():
                    await in_thread(file.close)
                    return
                piece = await in_thread(next_piece)
            more = piece is not None
            async with asyncio.timeout(limits.PATIENCE_SECONDS):
                await send({"type": "http.response.body", "body": piece or b"", "more_body": more})
