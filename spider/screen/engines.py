"""Whether a game follows this project's own solver, or its built-in player.

Only the tables at which cards were turned or dealt are compared. Undone moves, idle moves and
another order of moves all leave those as they were.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import islice
from typing import Final, NamedTuple

from spider.lines import positions_along, table_of
from spider.player.planner import Planner
from spider.player.styles import FIRST_EXPERT, STYLES, Style
from spider.screen.history import MOST_STRETCHES, History, Stretch, read_history
from spider.screen.signs import SHARED_TABLES, Sign
from spider.solver.strategy import first_win

#: The solver's widest beam that is tried. A deal that needs a wider one is rare.
MOST_WIDTH: Final = 500


class Likeness(NamedTuple):
    """How to recognise a strength. Points are near the natural logarithm of a likelihood ratio."""

    style: Style
    #: How many seeds are asked for their choice.
    seeds: int
    #: For a stretch that one of them would have played, of one move, of two, and of more. Anyone
    #: finds a single move, and the strengths that play on a whim mostly take longer.
    points: tuple[float, float, float]


LIKENESSES: Final = {
    "expert": Likeness(STYLES["expert"], 1, (0.3, 1.0, 1.6)),
    "first expert": Likeness(FIRST_EXPERT, 1, (0.3, 1.0, 1.6)),
    "club": Likeness(STYLES["club"], 30, (-0.4, 0.8, 1.4)),
    "beginner": Likeness(STYLES["beginner"], 60, (-0.3, 0.8, 1.4)),
}
MISS_POINTS: Final = -2.2
SUSPECT_POINTS: Final = 14
#: A comparison stops once it is this far below its best, which keeps honest games cheap.
HOPELESS_POINTS: Final = 6.5


def engine_signs(history: History) -> Iterator[Sign]:
    """At most one: the first program that the game is like."""
    if (shared := _shared_with_solver(history)) >= SHARED_TABLES:
        yield Sign("solver", {"tables": shared})
        return
    for strength, likeness in LIKENESSES.items():
        if found := _likeness_to(likeness, history.stretches):
            matched, looked_at = found
            yield Sign("player", {"strength": strength, "matched": matched, "looked_at": looked_at})
            return


def _shared_with_solver(history: History) -> int:
    if len(history.stretches) < SHARED_TABLES:
        return 0
    solved = read_history(history.start, first_win(history.start, MOST_WIDTH))
    ours, theirs = ({table_of(each.end) for each in game.stretches} for game in (solved, history))
    return len(ours & theirs)


def _likeness_to(likeness: Likeness, stretches: list[Stretch]) -> tuple[int, int] | None:
    """It looks from both ends, since a program may take a game over, or hand it back."""
    if len(stretches) * max(likeness.points) < SUSPECT_POINTS:
        return None
    points = cache(partial(_points, Planner(likeness.style), likeness))
    return _scan(reversed(stretches), points) or _scan(stretches, points)


def _scan(
    stretches: Iterable[Stretch], points: Callable[[Stretch], float]
) -> tuple[int, int] | None:
    """How many stretches matched and how many were looked at, if their points become suspect."""
    total = best = 0.0
    matched = 0
    for looked_at, earned in enumerate(map(points, islice(stretches, MOST_STRETCHES)), 1):
        total, matched = total + earned, matched + (earned != MISS_POINTS)
        best = max(best, total)
        if total >= SUSPECT_POINTS:
            return matched, looked_at
        if total <= best - HOPELESS_POINTS:
            break
    return None


def _points(planner: Planner, likeness: Likeness, stretch: Stretch) -> float:
    made, tried = table_of(stretch.end), []
    for line in planner.lines(stretch.start, range(likeness.seeds)):
        if line not in tried and table_of(positions_along(stretch.start, line)[-1]) == made:
            return likeness.points[min(len(line), stretch.moves, len(likeness.points)) - 1]
        tried.append(line)
    return MISS_POINTS
