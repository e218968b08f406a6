"""Extends a game's log of moves, or copies it."""

from datetime import datetime

import spider
from server.core.statements import Table, change
from server.games.models import Game, StoredMove, packing
from server.games.selectors.moves import LoggedMoves, moves_and_times
from spider import DEAL, UNDO, Move, Shift, Step

_MOVE = Table(StoredMove)
_COPIED = '"index", text, time_ms, effects, previous, partial'
_COPY_MOVES = f"""
    INSERT INTO {_MOVE.name} (game_id, {_COPIED})
    SELECT %s, {_COPIED} FROM {_MOVE.name} WHERE game_id = %s AND "index" < %s
"""
_append_moves = _MOVE.inserter()
_PROGRESS = (
    *("table", "move_count", "undo_count", "runs", "face_down", "last_step", "looked_ahead"),
    *("clock_ms", "running_since", "self_timed", "touched_at"),
)
save_progress = Table(Game).updater(*_PROGRESS)
#: The same for a game that was read without a lock. It checks all that a move depends on.
swap_progress = Table(Game).swapper(
    _PROGRESS,
    checked=(
        *("player", "contest", "status", "table", "move_count", "assisted"),
        *("clock_ms", "running_since", "deadline"),
    ),
)


class Draft:
    """Moves played on top of a game at the moment `now`. It stays unchanged until `apply_to`."""

    def __init__(self, game: Game, now: datetime) -> None:
        self._time_ms = game.elapsed_ms(now)
        self.position = game.position
        self._game = game
        self._last_step = game.last_step
        self._looked_ahead = game.looked_ahead
        self._new: list[StoredMove] = []
        self._steps = LoggedMoves(game)

    def play(self, move: Move, time_ms: int | None = None) -> Step:
        """`time_ms` is the client's own time for the move. Raises `IllegalMove`."""
        before, index = self.position, self.move_count
        time_ms = self._time_ms if time_ms is None else time_ms
        row = StoredMove(
            game_id=self._game.id, index=index, time_ms=time_ms, previous=self._last_step
        )
        if move is UNDO and self._last_step is not None and not before.won:
            undone = self._steps[self._last_step]
            self.position, step = spider.take_back(before, undone.step), Step(UNDO)
            self._last_step = undone.previous
            self._looked_ahead |= undone.text == DEAL.value
        else:
            self.position, step = spider.play(before, move)
            self._last_step, self._steps[index] = index, row
        row.text, row.effects = str(step.move), packing.pack_effects(step)
        row.partial = _is_partial(before, step.move)
        self._new.append(row)
        return step

    @property
    def move_count(self) -> int:
        return self._game.move_count + len(self._new)

    def fits(self, game: Game, now: datetime) -> bool:
        """Whether a later reading of the game has the same moves and clock."""
        return (game.move_count, game.elapsed_ms(now)) == (self._game.move_count, self._time_ms)

    def append_to_log(self) -> None:
        _append_moves(self._new)

    def apply_to(self, game: Game) -> None:
        """The caller saves the game."""
        game.lay_out(self.position)
        game.move_count += len(self._new)
        game.undo_count += sum(row.text == UNDO.value for row in self._new)
        game.last_step, game.looked_ahead = self._last_step, self._looked_ahead


def set_to_move(game: Game, source: Game, count: int) -> spider.Position:
    """Give `game` the state that `source` had after `count` moves, but not its log."""
    moves, times = moves_and_times(source, count)
    kept: list[int] = []  # only the moves that were not undone need to be played
    for index, move in enumerate(moves):
        if move == UNDO.value:
            game.looked_ahead |= moves[kept.pop()] == DEAL.value
        else:
            kept.append(index)
    position = source.deal.start()
    for index in kept:
        position, _ = spider.play(position, moves[index])
    game.lay_out(position)
    game.move_count, game.undo_count = count, moves.count(UNDO.value)
    game.last_step, game.clock_ms = max(kept, default=None), max(times, default=0)
    game.self_timed = source.self_timed
    return position


def copy_moves(source: Game, copy: Game) -> int:
    """Give `copy` the start of `source`'s log, up to its own `move_count`. Returns how many."""
    return change(_COPY_MOVES, copy.id, source.id, copy.move_count)


def _is_partial(before: spider.Position, move: Move) -> bool:
    return (
        isinstance(move, Shift)
        and not before.columns[move.target]
        and move.count != before.run_length(move.source)
    )
