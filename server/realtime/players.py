"""Tells a player's own sockets of a change to their account."""

from collections.abc import Iterator

from server.accounts.models import Player, player_topic
from server.realtime.announcing import announce


def tell_sockets(player: Player) -> Iterator[None]:
    announce(player_topic(player.id))
    yield from ()
