"""Hands HTTP requests to Django, on a fixed pool of threads.

Django's own ASGI handler starts a thread and a database connection for every request, which
doubles the cost of a move. Here a thread is taken only once the whole body has arrived, so a slow
client holds none.
"""

import asyncio
from collections.abc import Awaitable, Callable, MutableMapping
from io import BytesIO
from typing import Any, TypeAlias
from urllib.parse import quote_from_bytes

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.utils import timezone

from server.limits import MAX_BODY_BYTES

Message: TypeAlias = MutableMapping[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Message]]
Send: TypeAlias = Callable[[Message], Awaitable[None]]

THREADS = 12
#: A client that sends or reads nothing for this long is given up on.
PATIENCE_SECONDS = 30
_PRINTABLE = bytes(range(33, 127))


class Gateway:
    def __init__(self) -> None:
        self._handler = WSGIHandler()
        # The thread that worked last goes first: its SQLite connection still has the pages that
        # it wrote, where any other must read them again.
        self._idle: asyncio.LifoQueue[Any] = asyncio.LifoQueue()
        for _ in range(THREADS):
            self._idle.put_nowait(WSGIMiddleware(self._respond, workers=1))

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        body = await _read_body(receive)
        if body is None:
            return
        request = _for_django(scope, body)
        thread = await self._idle.get()
        try:
            await thread(request, receive, _patient(send))
        finally:
            self._idle.put_nowait(thread)

    def _respond(self, environ: Any, start_response: Any) -> Any:
        """The body comes along in the scope, which saves the thread a trip to the event loop."""
        environ["wsgi.input"] = BytesIO(environ["asgi.scope"]["body"])
        return self._handler(environ, start_response)


async def _read_body(receive: Receive) -> bytes | None:
    """Up to one byte past the limit, which is enough to refuse it; None if the client left."""
    body = bytearray()
    while len(body) <= MAX_BODY_BYTES:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                message = await receive()
        except TimeoutError:
            return None
        if message["type"] == "http.disconnect":
            return None
        body += message.get("body", b"")
        if not message.get("more_body"):
            break
    return bytes(body[: MAX_BODY_BYTES + 1])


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


def _patient(send: Send) -> Send:
    """Drops the rest of a reply that is not being read, which frees the thread that writes it."""
    stalled = False

    async def send_or_drop(message: Message) -> None:
        nonlocal stalled
        if not stalled:
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await send(message)
            except TimeoutError:
                stalled = True

    return send_or_drop
