"""Reads and extends a game's log of moves."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import spider
from server.games import packing, store
from server.games.models import Game, StoredMove
from spider import UNDO, IllegalMove, Move, Shift, Step


class Draft:
    """Moves played on top of a game, which stays unchanged until `commit`."""

    def __init__(self, game: Game) -> None:
        self.position = game.position
        self._game = game
        self._last_step = game.last_step
        self._new: list[StoredMove] = []
        self._steps = _Steps(game)

    def play(self, move: Move, time_ms: int) -> Step:
        """Raises `IllegalMove`."""
        before, index = self.position, self._game.move_count + len(self._new)
        row = StoredMove(
            game_id=self._game.id, index=index, time_ms=time_ms, previous=self._last_step
        )
        if move is UNDO and self._last_step is not None and not before.won:
            undone = self._steps[self._last_step]
            self.position, step = spider.take_back(before, undone.step), Step(UNDO)
            self._last_step = undone.previous
        else:
            self.position, step = spider.play(before, move)
            self._last_step, self._steps[index] = index, row
        row.text, row.effects = str(step.move), packing.pack_effects(step)
        row.partial = _is_partial(before, step.move)
        self._new.append(row)
        return step

    def commit(self) -> None:
        """Append the moves to the log and bring the game up to date. The caller saves the game."""
        store.append_moves(self._new)
        game = self._game
        game.lay_out(self.position)
        game.move_count += len(self._new)
        game.undo_count += sum(row.text == UNDO.value for row in self._new)
        game.last_step = self._last_step


def is_retry(game: Game, after: int, moves: Sequence[str]) -> bool:
    """Whether `moves`, however they are spelled, are what the log holds from `after` on."""
    end = after + len(moves)
    if end > game.move_count:
        return False
    with suppress(IllegalMove):
        return all(map(_spells, moves, store.find_moves(game, after, end)))
    return False


def undo_stack(game: Game) -> Iterator[Step]:
    """The steps that could be undone, the latest first."""
    steps, index = _Steps(game), game.last_step
    while index is not None:
        yield steps[index].step
        index = steps[index].previous


def moves_and_times(game: Game) -> tuple[list[str], list[int]]:
    logged = game.moves.filter(index__lt=game.move_count).order_by("index")
    rows = list(logged.values_list("text", "time_ms"))
    return [text for text, _ in rows], [time_ms for _, time_ms in rows]


class _Steps(dict[int, StoredMove]):
    """Log rows by index, read backwards as needed in batches that double: one undo reads one row,
    and a thousand need ten queries."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._batch = 1

    def __missing__(self, index: int) -> StoredMove:
        rows = store.find_moves(self._game, index + 1 - self._batch, index + 1)
        found = {row.index: row for row in rows}
        self.update(found)
        self._batch *= 2
        return found[index]


def _is_partial(before: spider.Position, move: Move) -> bool:
    return (
        isinstance(move, Shift)
        and not before.columns[move.target]
        and move.count != before.run_length(move.source)
    )


def _spells(text: str, row: StoredMove) -> bool:
    written = str(spider.parse_move(text))
    return written == row.text or (not row.partial and written == row.text.partition("x")[0])
