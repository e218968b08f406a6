"""How many cheats the screen holds on the moves alone, and how many honest games.

    python -m benchmarks.screen.catching [--games 12] [--players 6] [--simple 5] [--planners 8]
                                         [--first 600001] [--jobs N] [--keep FOLDER]

Each count is of deals at each suit count. The default deals took no part in fitting the screen.
"""

import argparse
import json
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import combinations
from multiprocessing import Pool
from pathlib import Path
from statistics import median
from typing import Final, NamedTuple, TypeAlias

import spider
from benchmarks.screen import games
from benchmarks.screen.games import FIELD, HONEST, Played, taste_of
from spider import screen
from spider.cards import SUIT_COUNTS
from spider.lines import Table, table_of
from spider.screen.foresight import record_foresight
from spider.screen.history import read_history
from spider.screen.signs import SHARED_TABLES

#: The shares of games with this much foresight are reported, since it holds a second attempt.
MODEST_LEVELS: Final = (1.0, 1.5, 2.0)

Source: TypeAlias = Callable[[int, int], list[Played]]


class Trial(NamedTuple):
    row: str
    suits: int
    found: screen.Screening
    seconds: float
    #: Without idle moves, or None if the game was lost.
    length: int | None
    tables: frozenset[Table]


def played(source: Source, suits: int, number: int, folder: Path | None) -> list[Played]:
    """From the folder, if an earlier run kept them there."""
    if folder is None:
        return source(suits, number)
    file = folder / f"{source.__name__}-{suits}-{number}.json"
    if not file.exists():
        folder.mkdir(parents=True, exist_ok=True)
        found = [each._replace(moves=list(map(str, each.moves))) for each in source(suits, number)]
        file.write_text(json.dumps(found), encoding="utf-8")
    return [Played(*each) for each in json.loads(file.read_text(encoding="utf-8"))]


def trial(suits: int, game: Played) -> Trial:
    start, began = spider.deal(suits, game.number), time.process_time()
    found = screen.screen(start, game.moves)
    seconds, history = time.process_time() - began, read_history(start, game.moves)
    tables = frozenset(table_of(stretch.end) for stretch in history.stretches)
    return Trial(game.row, suits, found, seconds, history.length if history.won else None, tables)


def trials_on(source: Source, suits: int, number: int, folder: Path | None) -> list[Trial]:
    return [trial(suits, game) for game in played(source, suits, number, folder)]


def report(title: str, trials: list[Trial]) -> None:
    held = sum(each.found.suspect for each in trials)
    odds, seconds = [each.found.foresight for each in trials], [each.seconds for each in trials]
    lengths = [each.length for each in trials if each.length]
    moves = f" in {median(lengths):.0f} moves, at least {min(lengths)}" if lengths else ""
    modest = ", ".join(f"{level}: {sum(each >= level for each in odds)}" for level in MODEST_LEVELS)
    print(
        f"{title}: held {held} of {len(trials)}; won {len(lengths)}{moves}; "
        f"foresight {median(odds):.1f}, at most {max(odds):.1f} (from {modest}); "
        f"screened in {median(seconds):.2f} s, at most {max(seconds):.2f} s"
    )


def report_rows(trials: list[Trial]) -> None:
    rows = defaultdict(list)
    for each in trials:
        rows[each.row, each.suits].append(each)
    for (row, suits), some in sorted(rows.items()):
        report(f"{row}, {suits}-suit", some)
    if honest := [each for each in trials if each.row.startswith(HONEST)]:
        report("All honest games", honest)


def report_fields(fields: list[list[Trial]]) -> None:
    copied = defaultdict(list)
    for field in fields:
        for (one, first), (other, second) in combinations(enumerate(field), 2):
            alike = taste_of(one) is taste_of(other)
            copied[alike].append(len(first.tables & second.tables) >= SHARED_TABLES)
    for alike, pairs in sorted(copied.items()):
        kind = "one kind" if alike else "different kinds"
        print(
            f"Simple players of {kind} on one deal: {sum(pairs)} of {len(pairs)} pairs look copied"
        )
    records = ([each.found.foresight for each in seat] for seat in zip(*fields, strict=True))
    highest = max(record_foresight(odds[:n]) for odds in records for n in range(1, len(odds) + 1))
    print(f"The highest of {FIELD} honest records of {len(fields)} games: {highest:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=12, help="deals for the solver's lines")
    parser.add_argument("--players", type=int, default=6, help="wins of each built-in strength")
    parser.add_argument("--simple", type=int, default=5, help="deals for simple honest players")
    parser.add_argument("--planners", type=int, default=8, help="deals for strong honest players")
    parser.add_argument("--first", type=int, default=600_001, help="deal number")
    parser.add_argument("--jobs", type=int, help="processes; one for each core by default")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the games for later runs")
    options = parser.parse_args()
    screen.warm_up()
    sources: dict[Source, int] = {
        games.solver_games: options.games,
        games.planner_games: options.planners,
        games.simple_games: options.simple,
        games.player_games: options.players,
    }
    found = {}
    with Pool(options.jobs) as pool:
        for source, wanted in sources.items():
            deals = [(suits, options.first + n) for n in range(wanted) for suits in SUIT_COUNTS]
            found[source] = pool.starmap(partial(trials_on, source, folder=options.keep), deals, 1)
    report_rows([each for group in found.values() for trials in group for each in trials])
    if fields := found[games.simple_games]:
        report_fields(fields)


if __name__ == "__main__":
    main()
