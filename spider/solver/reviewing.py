"""Reviews a played game: where could it still be won?"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Final, Literal, TypeAlias

from spider.game import Game
from spider.notation import UNDO, Move
from spider.position import Position
from spider.solver.deadline import Deadline
from spider.solver.solving import DEFAULT_MEMORY_MB, solve, warm_up

Outlook: TypeAlias = Literal["winnable", "lost", "unknown"]
Line: TypeAlias = tuple[Move, ...]

_FIRST_LOOK: Final = 0.02
_LOOK_GROWTH: Final = 4
_SHORTENING_SHARE: Final = 0.1


@dataclass(frozen=True, slots=True)
class Review:
    """`verdicts[i]` is about the position after `i` moves; `winnable` and `lost` are proven.

    `line` wins from the position numbered `last_winnable`, and is empty if there is no such one.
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
    warm_up()
    deadline = Deadline(seconds)
    game = Game(start)
    positions = [start]
    for move in moves:
        game.play(move)
        positions.append(game.position)
    verdicts: list[Outlook] = ["unknown"] * len(positions)
    last, line = None, ()
    for index in reversed(range(len(positions))):
        found = solve(
            positions[index], seconds=max(0, deadline.remaining) / (index + 2), memory_mb=memory_mb
        )
        if found.solved:
            verdicts[index] = "winnable"
            if last is None:
                last, line = index, found.moves
            if UNDO not in game.moves[:index]:
                verdicts[:index] = ["winnable"] * index
                break
        elif found.status == "unsolvable":
            verdicts[index] = "lost"
        if progress:
            progress(1 - index / len(positions))
    if progress:
        progress(1.0)
    return Review(tuple(verdicts), last, line)
