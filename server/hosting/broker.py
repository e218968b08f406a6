"""Celery's broker in one process. Its workers sleep until a message comes, and never poll."""

import threading
from contextlib import suppress
from typing import Any

from kombu.transport import memory

_published = threading.Condition()


class Channel(memory.Channel):
    def basic_publish(self, *args: Any, **kwargs: Any) -> None:
        super().basic_publish(*args, **kwargs)
        with _published:
            Transport.messages += 1
            _published.notify_all()


class Transport(memory.Transport):
    Channel = Channel
    #: How many have been published, to any queue.
    messages = 0

    def drain_events(self, connection: Any, timeout: float | None = None, **_: Any) -> None:
        """Delivers one message. It raises `TimeoutError` if there is none, perhaps early."""
        seen = Transport.messages
        with suppress(TimeoutError):
            super().drain_events(connection, timeout=0)
            return
        with _published:
            _published.wait_for(lambda: Transport.messages != seen, timeout)
        raise TimeoutError
