"""Finds the deals behind "Easy deals only" and a first visit, and writes them as a script.

    python -m benchmarks.easy_deals frontend/static/practice/easy-deals.js

It also prints how often they are won with seeds that took no part in choosing them.
"""

import argparse
import textwrap
from itertools import count, islice
from pathlib import Path
from statistics import mean
from typing import Final

import spider
from spider.player import difficulty, warm_up
from spider.player.grading import GAMES, panel_win_rate

#: For each suit count, how many are kept, and the least share of its games that the panel wins.
WANTED: Final = {1: (100, 0.8), 2: (100, 0.65), 4: (30, 0.6)}
#: A deal is graded only if it wins enough of these few games, since most 4-suit deals are hard.
LOOKS: Final = (range(1, 2), range(2, 3), range(4, 12))
HEAD: Final = """\
/** Deals that programs win without peeking, and often. `benchmarks/easy_deals.py` writes this. */

/** @type {Record<number, number[]>} */
export const EASY_DEALS = {
"""


def is_easy(suits: int, number: int) -> bool:
    start, least = spider.deal(suits, number), WANTED[suits][1]
    looks = (panel_win_rate(start, seeds) >= min(least, 0.75) for seeds in LOOKS)
    return all(looks) and difficulty(start).win_rate >= least


def main(output: Path) -> None:
    warm_up()
    script = HEAD
    for suits, (size, _) in WANTED.items():
        numbers = list(islice((number for number in count(1) if is_easy(suits, number)), size))
        fresh = range(GAMES, GAMES + 8)
        rate = mean(panel_win_rate(spider.deal(suits, number), fresh) for number in numbers)
        print(f"{suits}-suit: {size} of {numbers[-1]} deals, fresh runs won {rate:.0%}", flush=True)
        listed = " ".join(f"{number}," for number in numbers)
        lines = textwrap.fill(listed, 100, initial_indent="    ", subsequent_indent="    ")
        script += f"  {suits}: [\n{lines}\n  ],\n"
    output.write_text(script + "};\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    main(parser.parse_args().output)
