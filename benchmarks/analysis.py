"""The CPU time behind the analysis board: `python -m benchmarks.analysis`.

The positions are every fifteenth of the built-in player's games on deals 1 to 3.
"""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from statistics import median

import spider
from server.searches import analysis
from spider import files, player
from spider.cards import SUIT_COUNTS
from spider.lines import positions_along

#: As in `server/analysis/services/board.py`, which cannot be imported without Django.
SHORT_LINE_SECONDS, VERDICT_SECONDS = 0.3, 2.0
#: Rows whose gaps are lost, and whose last card has no place, so that every way is tried.
HARD_TEXT = "\n".join([*("5S " * width for width in range(10, 1, -1)), "??", "stock: 0"])


def timed(work: Callable[[], object]) -> float:
    began = time.process_time()
    with suppress(spider.BadInput):
        work()
    return time.process_time() - began


def main() -> None:
    analysis.verdict(spider.deal(1, 1), 0.01, 0.01)
    for suits in SUIT_COUNTS:
        starts = [spider.deal(suits, number) for number in (1, 2, 3)]
        games = [positions_along(start, player.play_out(start).moves) for start in starts]
        positions = [position for game in games for position in game[::15]]
        hints = [timed(partial(analysis.advice, position.view())) for position in positions]
        verdicts = Counter(
            analysis.verdict(position, SHORT_LINE_SECONDS, VERDICT_SECONDS)["verdict"]
            for position in positions
        )
        print(
            f"{suits} suits, {len(positions)} positions: hint and chance in a median of "
            f"{1000 * median(hints):.0f} ms, at most {1000 * max(hints):.0f} ms; {dict(verdicts)}"
        )
    plain = files.format_position(spider.deal(4, 1))
    for name, text in {"plain": plain, "hard": HARD_TEXT}.items():
        seconds = timed(partial(files.parse_positions, text, allow_hidden=True))
        print(f"Reading {name} text: {1000 * seconds:.0f} ms")


if __name__ == "__main__":
    main()
