"""The base of every socket."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from typing import Any, ClassVar
from urllib.parse import parse_qsl

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.urls import URLPattern, path
from django.utils import translation

from server.accounts.models import Player
from server.api import rates, sockets
from server.api.failures import as_api_error
from server.core import lanes, limits
from server.core.callers import caller_of
from server.core.database import in_thread
from server.core.errors import ApiError
from server.core.words import language_of
from server.realtime.authentication import identify
from server.realtime.feeds import Feed, Subject, encode
from spider.words import Grouped, say_counted

#: A logout, a revoked token or a ban reaches an open socket within this time.
LOGIN_TRUSTED_SECONDS = 10
#: WebSocket close code: the caller may not, or may no longer, see this.
POLICY_VIOLATION = 1008

#: The sockets open on this process, by `StateConsumer.holder`.
_open: Counter[str] = Counter()


def count_sockets() -> int:
    """How many are open on this process. Any thread may ask."""
    return sum(list(_open.values()))


class StateConsumer(AsyncWebsocketConsumer):
    """Sends the whole state of a `Subject` on connecting and after every change.

    Only the newest unsent state is kept, so a client that reads slowly, or never, costs nothing.
    """

    #: For the schema.
    protocol: ClassVar[sockets.Protocol]
    #: Whether the socket needs a login. Otherwise `player` stays None: all see the same.
    private = False

    player: Player | None = None
    feed: Feed | None = None

    def subject(self, **path: Any) -> Subject:
        """What this socket shows. Runs in a database thread; an `ApiError` refuses the socket."""
        raise NotImplementedError

    @property
    def caller(self) -> Player:
        """The player of a `private` socket."""
        assert self.player is not None
        return self.player

    @property
    def holder(self) -> str:
        """Whose limits the socket counts against: its player's, or else its address's."""
        return self.player.id if self.player else self.client.address

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(self.scope["query_string"].decode("latin1")))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop makes a task for each message, and tidies database connections on one
        thread that all sockets share."""
        self.scope, self.base_send = scope, send
        self.client, self.language = caller_of(scope), language_of(scope)
        self._unsent: str | None = None
        self._dismissed = False
        self._trusted_until = 0.0
        self._sender: asyncio.Task[None] | None = None
        self._greeted = asyncio.Event()
        try:
            with suppress(StopConsumer, OSError):  # the client left, perhaps while we were sending
                while True:
                    message = await receive()
                    await getattr(self, get_handler_name(message))(message)
        finally:
            if self._sender:
                self._sender.cancel()
            if self.feed:
                self.feed.leave(self)
                _open[self.holder] -= 1
                if not _open[self.holder]:
                    del _open[self.holder]

    async def connect(self) -> None:
        try:
            async with lanes.ORDINARY.turn(self.client):
                subject = await in_thread(self._admit)
        except Exception as error:
            await self._refuse(as_api_error(error))
            return
        await self.accept()
        self.feed = Feed.join(subject, self, self.client, self.language)
        _open[self.holder] += 1

    async def _refuse(self, failure: ApiError) -> None:
        """The handshake fails with 403, or with the wait if trying again later can succeed."""
        if not failure.retry_after:
            await self.close(POLICY_VIOLATION)
            return
        headers = [(b"retry-after", b"%d" % failure.retry_after)]
        send: Any = self.base_send
        start = "websocket.http.response.start"
        await send({"type": start, "status": failure.status, "headers": headers})
        body = encode(self.body_of(failure)).encode()
        await send({"type": "websocket.http.response.body", "body": body})

    def body_of(self, failure: ApiError) -> dict[str, Any]:
        with translation.override(self.language):
            return failure.body()

    def _admit(self) -> Subject:
        with translation.override(self.language):
            self.check_login()
            rates.spend("sockets", self.holder)
            subject = self.subject(**self.scope["url_route"]["kwargs"])  # which may need a login
        most = limits.MAX_SOCKETS_A_PLAYER if self.player else limits.MAX_SOCKETS_AN_ADDRESS
        if settings.RATE_LIMITS and _open[self.holder] >= most:
            message = say_counted(
                "You have %(count)s socket open. Close one first.",
                "You have %(count)s sockets open. Close one first.",
                Grouped(most),
            )
            raise ApiError("rate_limited", message, retry_after=5)
        return subject

    def check_login(self) -> None:
        """Raises `unauthenticated` once the login is no longer good. Needs a database thread."""
        if self._login_is_due():
            player = identify(self.scope)
            if player is None:
                raise ApiError("unauthenticated")
            self.player = player
            self._trusted_until = time.monotonic() + LOGIN_TRUSTED_SECONDS

    def _login_is_due(self) -> bool:
        return self.private and time.monotonic() >= self._trusted_until

    def show(self, text: str) -> None:
        self._unsent = text
        self._start_sending()

    def dismiss(self) -> None:
        self._dismissed = True
        self._start_sending()

    async def greeted(self) -> Feed | None:
        """Waits until the first state has gone out, so that no answer comes before it."""
        await self._greeted.wait()
        return None if self._dismissed else self.feed

    async def answer(self, text: str) -> None:
        """Reply to the client's own message with a state that is newer than any unsent one."""
        self._unsent = None
        await self.send(text)

    def _start_sending(self) -> None:
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._send_unsent())

    async def _send_unsent(self) -> None:
        with suppress(OSError, RuntimeError):  # the socket has closed
            if self._login_is_due():
                try:
                    async with lanes.FEEDS.turn(self.client, patient=True):
                        await in_thread(self.check_login)
                except Exception as error:
                    as_api_error(error)
                    self._dismissed = True
            while self._unsent is not None and not self._dismissed:
                text, self._unsent = self._unsent, None
                await self.send(text)
            if self._dismissed:
                await self.close(POLICY_VIOLATION)
        self._greeted.set()


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def connect(self) -> None:
        await self.close(POLICY_VIOLATION)


def socket_route(pattern: str, consumer: type[StateConsumer]) -> URLPattern:
    """`path` for a consumer, which also puts it into the schema."""
    sockets.declare(pattern, consumer.protocol)
    application: Any = consumer.as_asgi()
    route: URLPattern = path(pattern, application)
    return route
