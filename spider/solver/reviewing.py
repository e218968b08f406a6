"""Reviews a played game: where could it still be won?"""

import math
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from typing import Final

from spider.notation import Move
from spider.position import Position
from spider.solver.deadline import Deadline
from spider.solver.history import History, Outlook
from spider.solver.memory import MEGABYTE
from spider.solver.shortening import shorten
from spider.solver.solution import Line, Status
from spider.solver.solving import DEFAULT_MEMORY_MB, check_limits, check_position, warm_up
from spider.solver.strategy import decide, exhaust_only, replays

#: A *look* is the time given to one position. Each round looks longer at what is still unknown.
_FIRST_LOOK: Final = 0.01
_LOOK_GROWTH: Final = 5
#: A round takes about this many full looks, so the last round shares out what time is left.
_LOOKS_A_ROUND: Final = 7
#: No machine stores more positions than this in a second of the complete search.
_POSITIONS_A_SECOND: Final = 5_000_000
_SHORTENING_SHARE: Final = 0.08
_LONGEST_SHORTENING: Final = 1.0


@dataclass(frozen=True, slots=True)
class Review:
    """`verdicts[i]` is about the position after `i` moves; `winnable` and `lost` are proven.

    `line` wins from the position numbered `last_winnable`. It is empty if there is no such
    position, or if that position is won already.
    """

    verdicts: tuple[Outlook, ...]
    last_winnable: int | None
    line: Line


def review(
    start: Position,
    moves: Iterable[Move | str],
    *,
    seconds: float = 8.0,
    memory_mb: int = DEFAULT_MEMORY_MB,
    progress: Callable[[float], None] | None = None,
) -> Review:
    """Judge every position of a game, undos included, in at most about `seconds`.

    `progress` is called with rising fractions, the last of them 1. Raises `BadInput` if any card is
    hidden, and `IllegalMove` if the game has one.
    """
    check_position(start)
    check_limits(seconds, memory_mb)
    warm_up()
    deadline, memory = Deadline(seconds), memory_mb * MEGABYTE
    shortening = min(_SHORTENING_SHARE * seconds, _LONGEST_SHORTENING)
    history = History(start, moves)

    def report() -> None:
        if progress and 0 < deadline.remaining < seconds:
            progress(1 - deadline.remaining / seconds)

    _Judge(history, deadline.within(deadline.remaining - shortening), memory, report).judge_all()
    verdicts = tuple(history.outlooks[spot] for spot in history.visits)
    last = max((i for i, verdict in enumerate(verdicts) if verdict == "winnable"), default=None)
    line: Line = ()
    if last is not None:
        line = _best_line(history, history.visits[last], deadline.within(shortening), memory)
    if progress:
        progress(1.0)
    return Review(verdicts, last, line)


def _best_line(history: History, spot: int, deadline: Deadline, memory: int) -> Line:
    position, line = history.positions[spot], history.winning_line(spot)
    replays(position, line, Deadline(math.inf))
    return shorten(position, line, deadline, memory) if line else line


@dataclass(frozen=True)
class _Judge:
    """Closes in on the last winnable position from one side, and the first lost from the other."""

    history: History
    deadline: Deadline
    memory: int
    report: Callable[[], None]

    def judge_all(self) -> None:
        history, last, look = self.history, self.history.visits[-1], _FIRST_LOOK
        if history.positions[last].won:
            history.mark_winnable(last, ())
        while history.unknown() and not self.deadline.passed:
            self._bisect(self._seek_win, history.onward, look)
            self._bisect(self._seek_loss, history.backward, look)
            share = self.deadline.remaining / _LOOKS_A_ROUND
            look = max(look, min(look * _LOOK_GROWTH, share))

    def _bisect(
        self,
        seek: Callable[[Position, float], tuple[Status, Line]],
        no_easier: Callable[[int, Container[int]], list[int]],
        look: float,
    ) -> None:
        """Look at the middle unknown spot again and again. A failure skips those no easier."""
        skipped: set[int] = set()
        while not self.deadline.passed:
            spots = [spot for spot in self.history.unknown() if spot not in skipped]
            if not spots:
                return
            spot = spots[len(spots) // 2]
            status, line = seek(self.history.positions[spot], look)
            if status == "solved":
                self.history.mark_winnable(spot, line)
            elif status == "unsolvable":
                self.history.mark_lost(spot)
            else:
                skipped.update(no_easier(spot, skipped))
            self.report()

    def _seek_win(self, position: Position, look: float) -> tuple[Status, Line]:
        return decide(position, self.deadline.within(look), self.memory)

    def _seek_loss(self, position: Position, look: float) -> tuple[Status, Line]:
        positions = int(look * _POSITIONS_A_SECOND)
        return exhaust_only(position, positions, self.deadline.within(look), self.memory)
