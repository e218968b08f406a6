"""Counts a board's wins in bands of like results, so that a rank never walks the whole board."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Final

from django.db.models import F

from server.games.models import Band, Board, Game

#: A band's width, for each field that a board can be ranked by. Stored bands depend on these.
WIDTHS: Final = {"clock_ms": 5_000, "move_count": 1}


def start_of(field: str, value: int) -> int:
    return value - value % WIDTHS[field]


def count_in(board: Board, game: Game, change: int) -> None:
    """Call with the board's row locked, so that no one else creates the same band."""
    for field, start in _bands_of(game):
        if not board.bands.filter(field=field, start=start).update(wins=F("wins") + change):
            Band.objects.create(board=board, field=field, start=start, wins=max(change, 0))


def tally(games: Iterable[Game]) -> Counter[tuple[str, int]]:
    """What the bands of a board that lists `games` must hold, by field and start."""
    return Counter(band for game in games for band in _bands_of(game))


def _bands_of(game: Game) -> Iterator[tuple[str, int]]:
    return ((field, start_of(field, getattr(game, field))) for field in WIDTHS)
