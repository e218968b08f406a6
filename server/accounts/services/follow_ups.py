"""Carries a change to a player through all their games and challenges, a little at a time.

A long history would hold the write lock for seconds. So the change itself only adds a `FollowUp`
row, which stays until all is done. The request does what it can in a moment, and a sweep the rest.

The work itself is done by the change's reactions. Each is a generator, which yields after
each short transaction. It may be dropped at any yield and be called again later, so it must look
for what is still left to do.
"""

import time
from collections.abc import Callable, Iterator
from typing import Final

from server.accounts.models import FollowUp, Player
from server.core.database import writing

#: How long one request works on. An ordinary history takes less.
SECONDS: Final = 2.0

#: `server.hosting.reactions` fills these in.
ON_UPDATE: Final[list[Callable[[Player], Iterator[None]]]] = []
ON_DELETION: Final[list[Callable[[Player], Iterator[None]]]] = []


def work_on(player: Player) -> None:
    """Call it after the change's transaction, and outside any other."""
    _work(list(player.follow_ups.select_related("player").order_by("id")), SECONDS)


def work_on_any(most_seconds: float = SECONDS) -> None:
    """Updates go first, since those players' results are what others can see."""
    waiting = FollowUp.objects.select_related("player").order_by("-kind", "id")
    _work(list(waiting[:100]), min(SECONDS, most_seconds))


def _work(follow_ups: list[FollowUp], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    for follow_up in follow_ups:
        leaving = follow_up.kind == FollowUp.Kind.DELETION
        for _ in _delete(follow_up.player) if leaving else _update(follow_up):
            if time.monotonic() > deadline:
                return


def _update(follow_up: FollowUp) -> Iterator[None]:
    for react in ON_UPDATE:
        yield from react(follow_up.player)
    with writing():
        FollowUp.objects.filter(id=follow_up.id).delete()


def _delete(player: Player) -> Iterator[None]:
    """A request that was under way may add a game or a seat, and then it goes round again."""
    while True:
        for react in ON_DELETION:
            yield from react(player)
        if _delete_if_bare(player):
            return
        yield


@writing()
def _delete_if_bare(player: Player) -> bool:
    """With the player locked, it must not wait for a game or a challenge: whoever holds one may
    need the player's row to commit. Under that lock, no new one can be added."""
    same = Player.objects.filter(id=player.id)
    if not same.select_for_update().values_list("id"):
        return True
    if same.filter(games__isnull=False).exists() or same.filter(seats__isnull=False).exists():
        return False
    same.delete()
    return True
