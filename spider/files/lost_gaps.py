"""The columns that the cards of short rows can stand in, where the spacing does not show it."""

from collections.abc import Iterator
from itertools import combinations, count, islice

from spider.cards import COLUMNS, RANK
from spider.files.choices import Ambiguous
from spider.files.spelling import is_down, spelled_card

_MOST_TRIES = 20_000
# These stand in for a rank.
_FACE_DOWN, _GAP, _TABLE = 0, -1, -2

#: The columns that each row's cells stand in.
Places = list[tuple[int, ...]]


def placements(rows: list[list[str]], deals: int | None, doubt: str) -> Iterator[Places]:
    """Each way to end every column in face-up cards that break their order at most `deals` times.

    Raises `Ambiguous` with `doubt` if there are too many ways to try.
    """
    ranks, tries = [list(map(_rank, row)) for row in rows] + [[]], count()

    def extended(depth: int, tops: dict[int, tuple[int, int]]) -> Iterator[Places]:
        """`tops` has the last rank and the breaks so far of each column that has not ended."""
        # Which columns are empty changes nothing below, so two choices stand for them all.
        for places in islice(combinations(tops, len(ranks[depth])), None if depth else 2):
            if next(tries) == _MOST_TRIES:
                raise Ambiguous(doubt)
            is_legal, below = all(tops[n][0] != _FACE_DOWN for n in tops if n not in places), {}
            for n, rank in zip(places, ranks[depth], strict=True):
                under, breaks = tops[n]
                below[n] = rank, breaks + (min(under, rank) > _FACE_DOWN and under != rank + 1)
                is_legal &= rank == _GAP or (under != _GAP and not under > rank == _FACE_DOWN)
                is_legal &= deals is None or below[n][1] <= deals
            if is_legal and depth == len(rows):
                yield []
            elif is_legal:
                yield from ([places, *rest] for rest in extended(depth + 1, below))

    return extended(0, dict.fromkeys(range(COLUMNS), (_TABLE, 0)))


def _rank(cell: str) -> int:
    card = spelled_card(cell.replace(" ", "")) or ""
    return _FACE_DOWN if is_down(cell) else RANK.get(card, _GAP)
