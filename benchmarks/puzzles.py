"""How fast puzzles are made, what they are like, and what looking through a game for them costs.

python -m benchmarks.puzzles
"""

import argparse
import random
import time
from collections import Counter
from itertools import islice
from statistics import median, quantiles
from typing import Final

import spider
from spider.cards import SUIT_COUNTS
from spider.puzzles import GOALS, THEMES, generate, missed, warm_up
from spider.puzzles.mining import LONG_PAR

GAMES: Final = 10
MOST_MOVES: Final = 10_000


def measure_making(suits: int, seed: int, count: int) -> None:
    start = time.process_time()
    made = [(each, time.process_time() - start) for each in islice(generate(suits, seed), count)]
    puzzles, seconds = zip(*made, strict=True)
    goals = Counter(puzzle.goal for puzzle in puzzles)
    themes = Counter(theme for puzzle in puzzles for theme in puzzle.themes)
    pars = [puzzle.par for puzzle in puzzles]
    tenths = quantiles((puzzle.difficulty for puzzle in puzzles), n=10)
    print(
        f"{suits}-suit: the first in {seconds[0]:.1f} s, {len(seconds[:100])} in "
        f"{seconds[:100][-1]:.1f} s, {count} in {seconds[-1]:.1f} s; "
        f"{sum(par >= LONG_PAR for par in pars)} long, median par {median(pars)}, most {max(pars)}",
        ", ".join(f"{goal} {goals[goal]}" for goal in GOALS),
        ", ".join(f"{theme} {themes[theme]}" for theme in THEMES),
        f"difficulty: lowest tenth {tenths[0]:.2f}, median {tenths[4]:.2f}, top {tenths[-1]:.2f}",
        sep="\n  ",
        flush=True,
    )


def aimless_game(suits: int, number: int) -> spider.Game:
    """Random moves, with a deal now and then, up to the longest game that a server takes."""
    game, luck = spider.Game(spider.deal(suits, number)), random.Random(number)
    while game.move_count < MOST_MOVES and not game.won:
        moves = game.legal_moves()
        if spider.DEAL in moves[1:] and luck.random() > 0.01:
            moves.remove(spider.DEAL)
        game.play(luck.choice(moves or [spider.UNDO]))
    return game


def measure_misses(suits: int) -> None:
    seconds, found = [], 0
    for number in range(1, GAMES + 1):
        game = aimless_game(suits, number)
        start = time.process_time()
        found += len(missed(game.start, list(map(str, game.moves))))
        seconds.append(time.process_time() - start)
    print(f"  {found} missed in {GAMES} aimless games, the slowest in {max(seconds):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suits", type=int, nargs="+", choices=SUIT_COUNTS, default=SUIT_COUNTS)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    start = time.process_time()
    warm_up()
    print(f"Compiled or loaded in {time.process_time() - start:.1f} s")
    for suits in options.suits:
        measure_making(suits, options.seed, options.count)
        measure_misses(suits)


if __name__ == "__main__":
    main()
