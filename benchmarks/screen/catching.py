"""How many cheats the screen holds on the moves alone, and how many honest games.

    python -m benchmarks.screen.catching [--games 60] [--honest 2000] [--first 500001] [--jobs N]

Its deals, seeds, time limits and honest players took no part in fitting the screen.
"""

import argparse
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, count, islice
from multiprocessing import Pool
from statistics import median
from typing import Final, NamedTuple

import spider
from benchmarks.screen.cheats import disguised, padded
from benchmarks.screen.honest import FOR_MEASURING, Taste, honest_game
from spider import screen, solver
from spider.cards import SUIT_COUNTS
from spider.player import Player, play_out
from spider.screen.engines import LIKENESSES
from spider.screen.foresight import SUSPECT_FORESIGHT, record_foresight
from spider.screen.history import Table, read_history, table_of
from spider.screen.signs import SHARED_TABLES
from spider.solver.deadline import Deadline
from spider.solver.solving import solve_by

SHORT_SECONDS: Final = (0.03, 0.3, 0.7, 2.0)
#: Deals that a strength is given for each win that is wanted. The beginner rarely wins at 4 suits.
TRIES_A_WIN: Final = 40
#: Honest players who share each deal, to see how far their lines agree.
FIELD: Final = 10
LOOKED: Final = "short lines after looking through the stock"


class Trial(NamedTuple):
    row: str
    start: spider.Position
    found: screen.Screening
    seconds: float
    won: bool
    tables: frozenset[Table]


def trial(row: str, start: spider.Position, moves: Sequence[spider.Move | str]) -> Trial:
    began = time.process_time()
    found = screen.screen(start, moves)
    seconds = time.process_time() - began
    tables = frozenset(table_of(stretch.end) for stretch in read_history(start, moves).stretches)
    return Trial(row, start, found, seconds, spider.verify(start, moves).won, tables)


def solver_trials(suits: int, number: int) -> list[Trial]:
    start, dice = spider.deal(suits, number), random.Random(number)
    first = solver.solve(start).moves
    seconds = SHORT_SECONDS[number % len(SHORT_SECONDS)]
    short = solve_by(Deadline(seconds, time.thread_time), start, short=True).moves or first
    return [
        trial("short lines", start, short),
        trial("short lines, padded", start, padded(start, short, dice)),
        trial(LOOKED, start, [*"DDDDDUUUUU", *short]),
        trial("first wins, disguised", start, disguised(start, first, dice)),
    ]


def player_trials(suits: int, number: int, strength: str) -> list[Trial]:
    """The first win on a block of deals, with a seed of any size."""
    dice = random.Random(number)
    for offset in range(TRIES_A_WIN):
        start = spider.deal(suits, number * TRIES_A_WIN + offset)
        game = play_out(start, Player(LIKENESSES[strength].style, dice.getrandbits(64)))
        if game.won:
            return [trial(f"{strength} wins, disguised", start, disguised(start, game.moves, dice))]
    return []


def honest_trials(suits: int, number: int) -> list[Trial]:
    start, trials = spider.deal(suits, number), []
    for index in range(FIELD):
        looks = index % 2 == 1
        game = honest_game(start, _taste_of(index), number * FIELD + index, looks=looks)
        trials.append(trial("honest, with undo" if looks else "honest", start, game.moves))
    return trials


def _taste_of(index: int) -> Callable[[random.Random], Taste]:
    return FOR_MEASURING[index // 2 % len(FOR_MEASURING)]


def games_to_hold(trials: list[Trial]) -> Iterator[int]:
    """For new players, one after another, who each play these games until they are held."""
    record: list[float] = []
    for each in trials:
        record.append(each.found.foresight)
        if each.found.suspect or record_foresight(record) >= SUSPECT_FORESIGHT:
            yield len(record)
            record = []


def report(row: str, suits: int, trials: list[Trial]) -> None:
    held = sum(each.found.suspect for each in trials)
    odds, seconds = [each.found.foresight for each in trials], [each.seconds for each in trials]
    print(
        f"{row}, {suits}-suit: held {held} of {len(trials)}; won {sum(t.won for t in trials)}; "
        f"foresight {median(odds):.1f}, at most {max(odds):.1f}; "
        f"screened in {median(seconds):.2f} s, at most {max(seconds):.2f} s"
    )
    if row == LOOKED and (needed := list(games_to_hold(trials))):
        print(f"  games until the player is held: median {median(needed)}, most {max(needed)}")


def report_honest_field(fields: list[list[Trial]]) -> None:
    copied = defaultdict(list)
    for field in fields:
        for (one, first), (other, second) in combinations(enumerate(field), 2):
            alike = _taste_of(one) is _taste_of(other)
            copied[alike].append(len(first.tables & second.tables) >= SHARED_TABLES)
    for alike, pairs in sorted(copied.items()):
        kind = "one kind" if alike else "different kinds"
        print(
            f"Honest players of {kind} on one deal: {sum(pairs)} of {len(pairs)} pairs look copied"
        )
    records = ([each.found.foresight for each in games] for games in zip(*fields, strict=True))
    highest = max(record_foresight(odds[:n]) for odds in records for n in range(1, len(odds) + 1))
    print(f"The highest of {FIELD} honest records of {len(fields)} games: {highest:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=60, help="for each cheat and suit count")
    parser.add_argument("--honest", type=int, default=2000, help="games in all")
    parser.add_argument("--first", type=int, default=500_001, help="deal number")
    parser.add_argument("--jobs", type=int, help="processes; one for each core by default")
    options = parser.parse_args()
    screen.warm_up()
    deals = ((suits, number) for number in count(options.first) for suits in SUIT_COUNTS)
    cheated = list(islice(deals, options.games * len(SUIT_COUNTS)))
    with Pool(options.jobs) as pool:
        fields = pool.starmap(honest_trials, list(islice(deals, options.honest // FIELD)), 1)
        found = pool.starmap(solver_trials, cheated, 1)
        found += pool.starmap(
            player_trials, [(*d, name) for name in LIKENESSES for d in cheated], 1
        )
    rows = defaultdict(list)
    for each in (each for trials in found + fields for each in trials):
        rows[each.row, each.start.suits].append(each)
    for (row, suits), trials in sorted(rows.items()):
        report(row, suits, trials)
    if fields:
        report_honest_field(fields)


if __name__ == "__main__":
    main()
