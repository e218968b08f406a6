"""Signs in the clock. A person needs a moment to take in a new card, and never the same moment."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import quantiles
from typing import Final

from spider.screen.history import History
from spider.screen.signs import Sign

#: Fewer pauses than this say nothing.
FEWEST_PAUSES: Final = 25
#: Pauses are too even if their middle half spans less than this share of their median.
LEAST_SPREAD: Final = 0.2


def pace_signs(history: History, times_ms: Sequence[int], least_pause_ms: int) -> Iterator[Sign]:
    """Judges the pauses after new cards, given the clock at each move.

    Other gaps are left out, because a held key or a queue of moves makes them short and even.
    """
    shown = sorted({showing.move for showing in history.showings} - {len(times_ms) - 1})
    if len(shown) < FEWEST_PAUSES:
        return
    pauses = [times_ms[move + 1] - times_ms[move] for move in shown]
    # The moves of one list arrive together, and a program may wait so long for each of them.
    together = Counter(times_ms)
    per_move = [gap / together[times_ms[at + 1]] for at, gap in zip(shown, pauses, strict=True)]
    usual = quantiles(pauses)[1]
    if usual < least_pause_ms:
        yield Sign("short_pauses", {"ms": round(usual)})
    elif _is_too_even(pauses) or _is_too_even(per_move):
        yield Sign("even_pauses", {"pauses": len(pauses)})


def _is_too_even(pauses: Sequence[float]) -> bool:
    low, middle, high = quantiles(pauses)
    return high - low < LEAST_SPREAD * middle
