"""The built-in player's win rate, CPU time and game length, on numbered deals.

    python -m benchmarks.player --strength club --deals 500
    python -m benchmarks.player --suits 4 --set nodes=2000 --set candidates=1
    python -m benchmarks.player --suits 4 --versus sample_nodes=900

With `--versus`, the same deals are played again with that change, and compared in pairs.
Tune on the default deal numbers, above 100,000; the published figures use 1 to 1,000.
"""

import argparse
import json
import time
from dataclasses import replace
from itertools import product
from math import sqrt
from statistics import mean, median, stdev
from typing import Final

import spider
from spider.cards import SUIT_COUNTS
from spider.player import STRENGTHS, Player, play_out, warm_up
from spider.player.styles import STYLES, Style

FIRST_TUNING_DEAL: Final = 100_001
#: Standard errors on either side of a 95% confidence interval.
CONFIDENCE: Final = 1.96


def deal_options(description: str | None, deals: int) -> argparse.ArgumentParser:
    """A parser for the options that say which deals to play."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--suits", type=int, nargs="+", choices=SUIT_COUNTS, default=SUIT_COUNTS)
    parser.add_argument("--first", type=int, default=FIRST_TUNING_DEAL, help="deal number")
    parser.add_argument("--deals", type=int, default=deals, help="for each suit count")
    return parser


def deals(options: argparse.Namespace, suits: int) -> list[spider.Position]:
    return [spider.deal(suits, options.first + index) for index in range(options.deals)]


def measure(player: Player, positions: list[spider.Position]) -> tuple[list[bool], str]:
    """Which of them it won, and that in words."""
    start = time.process_time()
    games = [play_out(position, player) for position in positions]
    seconds = (time.process_time() - start) / len(games)
    lengths = [game.move_count for game in games if game.won]
    rate = len(lengths) / len(games)
    margin = CONFIDENCE * sqrt(rate * (1 - rate) / len(games))
    return [game.won for game in games], (
        f"won {len(lengths)} of {len(games)} ({rate:.1%} ± {margin:.1%}), {seconds:.3f} s a game, "
        f"median win {median(lengths or [0]):.0f} moves"
    )


def changed(style: Style, settings: list[str]) -> Style:
    pairs = (setting.split("=") for setting in settings)
    return replace(style, **{name: json.loads(text) for name, text in pairs})


def main() -> None:
    parser = deal_options(__doc__, deals=200)
    parser.add_argument("--strength", nargs="+", choices=STRENGTHS, default=["expert"])
    parser.add_argument("--set", action="append", default=[], metavar="FIELD=NUMBER")
    parser.add_argument("--versus", action="append", default=[], metavar="FIELD=NUMBER")
    options = parser.parse_args()
    warm_up()
    for strength, suits in product(options.strength, options.suits):
        style = changed(STYLES[strength], options.set)
        wins, told = measure(Player(style), deals(options, suits))
        print(f"{strength}, {suits}-suit: {told}", flush=True)
        if options.versus:
            others, told = measure(Player(changed(style, options.versus)), deals(options, suits))
            gains = [100 * (other - own) for own, other in zip(wins, others, strict=True)]
            margin = CONFIDENCE * stdev(gains) / sqrt(len(gains))
            print(f"  changed: {told}; {mean(gains):+.1f} ± {margin:.1f} points", flush=True)


if __name__ == "__main__":
    main()
