"""Notices when announcements cannot be trusted, so that an idle socket never has to look.

One runs in each process that has a socket open. Its cost does not depend on how many there are.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final

from channels.layers import get_channel_layer

from server.core import lanes
from server.core.callers import Caller
from server.core.database import in_thread
from server.realtime import announcing, reconnecting

WATCH_SECONDS = 3.0
_ECHO_SECONDS: Final = 1.0

#: Each says whether something has changed that no job has announced yet, and runs in a database
#: thread. `server.hosting.reactions` fills this in.
DOUBTS: Final[list[Callable[[], bool]]] = []


async def keep_watch(read_all: Callable[[], None]) -> None:
    """Calls `read_all` for as long as anything may be missed, and once more afterwards."""
    while True:
        with suppress(Exception):  # Redis or the database is away
            await _watch(get_channel_layer(), read_all)
        read_all()
        await asyncio.sleep(WATCH_SECONDS)
        read_all()


async def _watch(layer: Any, read_all: Callable[[], None]) -> None:
    marks, doubted = _marks(), False
    async with asyncio.timeout(_ECHO_SECONDS):
        channel = await layer.new_channel()
        await layer.group_add(announcing.EVERYTHING, channel)
    try:
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            told = await _heard_of_everything(layer, channel)
            before, marks = marks, _marks()
            was_doubted, doubted = doubted, marks != before or await _has_doubts()
            if told or doubted or was_doubted:
                read_all()
    finally:
        with suppress(Exception):
            async with asyncio.timeout(_ECHO_SECONDS):
                await layer.group_discard(announcing.EVERYTHING, channel)
            async with asyncio.timeout(0):  # a layer frees a channel when a wait on it is cut off
                while True:
                    await layer.receive(channel)


async def _heard_of_everything(layer: Any, channel: str) -> bool:
    """It raises if a message to itself does not come back."""
    heard = False
    async with asyncio.timeout(_ECHO_SECONDS):
        await layer.send(channel, {"type": "echo"})
        while (await layer.receive(channel))["type"] != "echo":
            heard = True
    return heard


def _marks() -> tuple[int, int]:
    return reconnecting.connections_made, announcing.last_change_elsewhere()


async def _has_doubts() -> bool:
    async with lanes.FEEDS.turn(Caller(""), patient=True):
        return await in_thread(lambda: any(doubt() for doubt in DOUBTS))
