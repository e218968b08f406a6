"""Counts the channel layer's connections to Redis. What was published between two was not heard."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the settings import this module, so every command would load it
    from redis.asyncio import Connection

connections_made = 0


async def on_connect(connection: "Connection") -> None:
    global connections_made
    await connection.on_connect()
    connections_made += 1
