"""Closes connections that never get round to a request, before they use up the process's files."""

import asyncio
import sys
from contextlib import suppress
from typing import Any, ClassVar

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from server.core import limits

#: The most files that are asked for. macOS refuses more than the last, whatever its hard limit.
_FILE_LIMITS = (1_048_576, 65_536, 10_240)
#: The gateway answers a stalled body with 408. This much later, its connection goes in any case.
_GRACE_SECONDS = 2
_HEAD_TOO_LARGE = (
    b"HTTP/1.1 431 Request Header Fields Too Large\r\n"
    b"Content-Length: 0\r\nConnection: close\r\n\r\n"
)


def raise_file_limit() -> int:
    """Raises the soft limit as far as the hard one allows. Returns how many files may be open."""
    if sys.platform == "win32":
        return _FILE_LIMITS[-1]
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return _FILE_LIMITS[0]
    for limit in _FILE_LIMITS:
        wanted = limit if hard == resource.RLIM_INFINITY else min(limit, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
            return max(soft, wanted)
    return soft


class ImpatientProtocol(HttpToolsProtocol):
    """uvicorn's HTTP, which by itself waits for a request for ever and takes a head of any size.

    It adds only to the callbacks that asyncio and httptools define.
    """

    #: How many connections may be waiting for a request. Past that, the oldest makes way.
    most_waiting: ClassVar[int] = sys.maxsize
    #: Each with its deadline, the oldest first.
    _waiting: ClassVar[dict["ImpatientProtocol", asyncio.TimerHandle]] = {}

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._wire: asyncio.Transport = transport
        #: None while a body is being read.
        self._head_bytes: int | None = 0
        self._wait(limits.PATIENCE_SECONDS)

    def data_received(self, data: bytes) -> None:
        if self not in self._waiting:
            self._wait(limits.PATIENCE_SECONDS)
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)
        if self._wire.get_protocol() is not self:  # it has become a WebSocket
            self._stop_waiting()
        elif (self._head_bytes or 0) > limits.MAX_HEAD_BYTES and not self._wire.is_closing():
            self._wire.write(_HEAD_TOO_LARGE)
            self._wire.close()

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        self._wait(limits.PATIENCE_SECONDS + _GRACE_SECONDS)
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        self._stop_waiting()
        super().on_message_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def _wait(self, seconds: float) -> None:
        self._stop_waiting()
        self._waiting[self] = asyncio.get_running_loop().call_later(seconds, self._give_up)
        if len(self._waiting) > self.most_waiting:
            next(iter(self._waiting))._give_up()

    def _stop_waiting(self) -> None:
        if deadline := self._waiting.pop(self, None):
            deadline.cancel()

    def _give_up(self) -> None:
        self._stop_waiting()
        self._wire.close()
