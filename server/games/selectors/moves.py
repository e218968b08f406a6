"""Reads a game's log of moves."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

import spider
from server.core.limits import MAX_MOVES_IN_GAME
from server.core.statements import Table, fetch
from server.games.models import Game, StoredMove
from spider import IllegalMove, Step

GAMES_AT_ONCE = 250

_MOVE = Table(StoredMove)
_FIND_MOVES = f"""
    SELECT {_MOVE.columns} FROM {_MOVE.name}
    WHERE game_id = %s AND "index" >= %s AND "index" < %s ORDER BY "index"
"""


def is_retry(game: Game, after: int, moves: Sequence[str]) -> bool:
    """Whether `moves`, however they are spelled, are what the log holds from `after` on."""
    end = after + len(moves)
    if end > game.move_count:
        return False
    with suppress(IllegalMove):
        return all(map(_spells, moves, _find_moves(game, after, end)))
    return False


def undo_stack(game: Game) -> Iterator[Step]:
    """The steps that could be undone, the latest first."""
    steps, index = LoggedMoves(game), game.last_step
    while index is not None:
        yield steps[index].step
        index = steps[index].previous


def moves_and_times(
    game: Game, most: int | None = None, *, after: int = 0
) -> tuple[list[str], list[int]]:
    logged = game.moves.filter(
        index__gte=after, index__lt=game.move_count if most is None else most
    )
    rows = list(logged.order_by("index").values_list("text", "time_ms"))
    return [text for text, _ in rows], [time_ms for _, time_ms in rows]


def moves_by_game(game_ids: Sequence[str]) -> dict[str, list[tuple[str, int]]]:
    """Each game's moves with their times, in one query."""
    rows = StoredMove.objects.filter(game__in=game_ids).order_by("game", "index")
    logs: dict[str, list[tuple[str, int]]] = {game_id: [] for game_id in game_ids}
    for game_id, text, time_ms in rows.values_list("game", "text", "time_ms"):
        logs[game_id].append((text, time_ms))
    return logs


def in_batches(
    games: Iterable[tuple[str, int]], most_moves: int = MAX_MOVES_IN_GAME
) -> Iterator[list[str]]:
    """Cuts `(id, move_count)` pairs into lists of ids that are each a moment's work."""
    batch: list[str] = []
    moves = 0
    for game_id, move_count in games:
        if batch and (len(batch) == GAMES_AT_ONCE or moves + move_count > most_moves):
            yield batch
            batch, moves = [], 0
        batch.append(game_id)
        moves += move_count
    if batch:
        yield batch


class LoggedMoves(dict[int, StoredMove]):
    """Log rows by index, read backwards as needed in batches that double: one undo reads one row,
    and a thousand need ten queries."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._batch = 1

    def __missing__(self, index: int) -> StoredMove:
        rows = _find_moves(self._game, index + 1 - self._batch, index + 1)
        found = {row.index: row for row in rows}
        self.update(found)
        self._batch *= 2
        return found[index]


def _find_moves(game: Game, start: int, stop: int) -> list[StoredMove]:
    rows = fetch(_FIND_MOVES, game.id, start, stop)
    return [move for values in rows if (move := _MOVE.read(values))]


def _spells(text: str, row: StoredMove) -> bool:
    written = str(spider.parse_move(text))
    return written == row.text or (not row.partial and written == row.text.partition("x")[0])
