"""Points, by which clubs' seasons and tournaments add up several deals.

They are whole numbers and halves, which floats add exactly.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

from server.games.selectors.standings import Merit, numbered

Row = TypeVar("Row")


def points_for(merits: Mapping[str, Merit]) -> dict[str, float]:
    """By player: 1, plus 1 for each rival ranked below and a half for each ranked level.

    Give it one deal's attempts in which a move was made, and which count for `Use.POINTS`.
    """
    worth, below = {}, 0
    for merit, level in sorted(Counter(merits.values()).items(), reverse=True):
        worth[merit] = 1 + below + (level - 1) / 2
        below += level
    return {player: worth[merit] for player, merit in merits.items()}


def by_points(rows: Iterable[Row], points: Callable[[Row], float]) -> Iterator[tuple[int, Row]]:
    """With their ranks, most points first. Those who share a rank keep their order."""
    best_first = sorted(rows, key=points, reverse=True)
    return numbered(zip(map(points, best_first), best_first, strict=True))
