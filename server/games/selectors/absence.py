"""Who has left a race. Once any game in it has ended, nobody waits long for them."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Final

from server.games.models import Game
from server.games.models.uptime import LONGEST_SILENCE
from server.games.selectors.uptime import after_uptimes

#: It does not count time when the server was down.
ABSENCE: Final = timedelta(seconds=120)


def last_heard(game: Game) -> datetime:
    """A move counts too, and is stored without `heard_at`."""
    assert game.heard_at
    return max(game.heard_at, game.touched_at)


def missed_from(game: Game) -> datetime:
    """An open socket is noted only at each pulse, so a shorter silence shows nothing."""
    return last_heard(game) + LONGEST_SILENCE


def awaited(games: Sequence[Game]) -> list[Game]:
    """Of one contest's games, those that absence can end."""
    playing = [game for game in games if game.playing]
    return [game for game in playing if game.heard_at] if len(playing) < len(games) else []


def expiries(games: Sequence[Game], now: datetime) -> dict[str, datetime]:
    """By the id of each game whose player is missed: when it ends, unless they come back."""
    missed = [game for game in awaited(games) if now >= missed_from(game)]
    ends = after_uptimes(list(map(last_heard, missed)), ABSENCE)
    return {game.id: min(end, game.deadline or end) for game, end in zip(missed, ends, strict=True)}


def next_look_at(games: Sequence[Game], now: datetime) -> datetime | None:
    """When a player may next be missed, or a game end."""
    ends = expiries(games, now)
    return min((ends.get(game.id) or missed_from(game) for game in awaited(games)), default=None)
