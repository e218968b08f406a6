"""Notes that a racer is still there, for `selectors.absence`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Final

from django.utils import timezone

from server.core.database import writing
from server.core.statements import Table
from server.games.models import Game
from server.games.selectors.absence import last_heard, missed_from
from server.realtime.announcing import announce

#: A request this soon after the last is not worth a write.
_PRECISION: Final = timedelta(seconds=1)

#: The sockets that are open on this process, by their game's id.
_sockets: Counter[str] = Counter()
#: When each closed, until the next pulse stores that.
_closed: dict[str, datetime] = {}
_save = Table(Game).updater("heard_at")


def expect(games: Sequence[Game], start: datetime) -> None:
    """From now on, these games can end by their players' absence."""
    for game in games:
        game.heard_at = start
    Game.objects.bulk_update(games, ["heard_at"])


def note(game: Game, now: datetime) -> Game:
    """Its player has made a request about it. Call it with no lock held but the game's."""
    if game.heard_at and game.playing and now - last_heard(game) >= _PRECISION:
        with writing():
            Game.objects.filter(id=game.id, heard_at__lt=now).update(heard_at=now)
            if now >= missed_from(game):
                announce(*game.topics[1:])
        game.heard_at = now
    return game


@contextmanager
def socket_open(game_id: str) -> Iterator[None]:
    """For the event loop alone."""
    _sockets[game_id] += 1
    try:
        yield
    finally:
        _closed[game_id] = timezone.now()
        _sockets[game_id] -= 1
        if not _sockets[game_id]:
            del _sockets[game_id]


def note_sockets() -> None:
    """Each web process calls this at its pulse."""
    heard = {id: _closed.pop(id) for id in list(_closed)}
    heard |= dict.fromkeys(list(_sockets), timezone.now())
    if not heard:
        return
    with writing():
        playing = Game.objects.filter(id__in=heard, ended_at=None).order_by("id")
        # One that is locked is having a move stored, which shows the same.
        free = playing.select_for_update(no_key=True, skip_locked=True)
        for id, before in list(free.values_list("id", "heard_at")):
            _save(Game(id=id, heard_at=max(heard[id], before or heard[id])))
