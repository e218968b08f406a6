"""Whether the coach's luck is a fair bet, and its lessons blame the right moves.

    python -m benchmarks.coach_lessons games --first 1 --deals 30
    python -m benchmarks.coach_lessons luck --first 1 --deals 150
    python -m benchmarks.coach_lessons blunders --first 1 --deals 20

Tune on the default deal numbers, above 100,000; the published figures begin at 1.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, product
from math import sqrt
from random import Random
from statistics import mean, median, stdev
from typing import Final, NamedTuple

import spider
from benchmarks.coach import PLAYERS_SEED, run_one
from benchmarks.player import deals
from spider.coach import CoachReport, Lesson, coach
from spider.lines import ends_line, positions_along
from spider.odds import logistic
from spider.player import STRENGTHS, Player, play_out
from spider.player.advice.adviser import Adviser
from spider.player.advice.appraising import Appraiser
from spider.player.styles import Style

LARGE_COST: Final = 0.05
#: A deal is a blunder while this many columns could turn a card up.
CARDS_LEFT: Final = 3
#: Any other move is one if a deeper search than the coach's says that it costs this much.
BLUNDER_COST: Final = 0.15
_REFEREE: Final = Style(nodes=20_000, patience=40_000, guided=True)
_TABLES_TRIED: Final = 100
_SORTS: Final = ("deal", "move")


class Coached(NamedTuple):
    game: spider.Game
    report: CoachReport
    seconds: float


def games(options: argparse.Namespace) -> None:
    everyone: list[Coached] = []
    for suits in options.suits:
        played = [_coached(deals(options, suits), strength) for strength in STRENGTHS]
        for strength, rows in zip(STRENGTHS, played, strict=True):
            print(f"{suits}-suit {strength}: {_summary(rows)}", flush=True)
            everyone += rows
        marks = [[row.report.accuracy or 0 for row in rows] for rows in zip(*played, strict=True)]
        ordered = sum(all(low <= high for low, high in pairwise(each)) for each in marks)
        print(f"{suits}-suit: accuracies are level or in order in {ordered} of {len(marks)} deals")
    lessons = [(row, lesson) for row in everyone for lesson in row.report.lessons]
    shown = [_is_shown_by_cuts(row, it) for row, it in lessons if it.cost >= LARGE_COST]
    print(f"Cuts show half of the cost of {sum(shown)} of {len(shown)} large lessons")
    print(f"The median better line has {median(len(it.line) for _, it in lessons)} moves")
    print(dict(Counter(lesson.kind for _, lesson in lessons).most_common()))


def _coached(starts: list[spider.Position], strength: str) -> list[Coached]:
    player, rows = Player(strength, PLAYERS_SEED), []
    for start in starts:
        game, began = play_out(start, player), time.process_time()
        rows.append(Coached(game, coach(start, game.moves), time.process_time() - began))
    return rows


def _summary(rows: list[Coached]) -> str:
    reports, seconds = [row.report for row in rows], [row.seconds for row in rows]
    gaps = [100 * _unexplained(report) for report in reports]
    return (
        f"{_mean_luck([report.luck for report in reports])}, "
        f"cost {100 * mean(report.cost for report in reports):.0f}, "
        f"unexplained {mean(gaps):+.0f} (standard deviation {stdev(gaps):.0f}), "
        f"accuracy {median(report.accuracy or 0 for report in reports):.0f}, "
        f"a lesson in {sum(bool(report.lessons) for report in reports)} of {len(rows)}, "
        f"{median(seconds):.1f} s, at most {max(seconds):.1f}"
    )


def _unexplained(report: CoachReport) -> float:
    return (report.chances[-1] or 0) - (report.chances[0] or 0) + report.cost - report.luck


def _is_shown_by_cuts(row: Coached, lesson: Lesson) -> bool:
    """The earlier choices would cost both cuts the same, so the cuts begin at the lesson's own."""
    first = next(choice.start for choice in row.report.choices if choice.end == lesson.end)
    start, moves = positions_along(row.game.start, row.game.moves[:first])[-1], row.game.moves
    before, after = (coach(start, moves[first:cut]) for cut in (lesson.move - 1, lesson.move))
    return after.cost - before.cost >= lesson.cost / 2


def luck(options: argparse.Namespace) -> None:
    """Only the luck, which needs more games than the rest, and is quicker to find alone."""
    for suits, strength in product(options.suits, STRENGTHS):
        player = Player(strength, PLAYERS_SEED)
        lucks = [_luck_of(play_out(start, player)) for start in deals(options, suits)]
        print(f"{suits}-suit {strength}: {_mean_luck(lucks)}", flush=True)


def _luck_of(game: spider.Game) -> float:
    adviser, positions = Adviser(), positions_along(game.start, game.moves)
    return sum(
        adviser.chance(after.view()) - adviser.weigh(before.view(), step.move)
        for (before, after), step in zip(pairwise(positions), game.steps, strict=True)
        if step.reveals
    )


def _mean_luck(lucks: list[float]) -> str:
    return f"luck {100 * mean(lucks):+.1f} ± {100 * stdev(lucks) / sqrt(len(lucks)):.1f}"


def blunders(options: argparse.Namespace) -> None:
    """The expert plays on after each blunder."""
    expert = Player("expert", PLAYERS_SEED)
    for suits in options.suits:
        found: Counter[tuple[str, bool]] = Counter()
        for start in deals(options, suits):
            moves = play_out(start, expert).moves
            if planted := next(_blunders_in(start, moves), None):
                count, blunder = planted
                game = spider.Game(start)
                game.play_all([*moves[:count], blunder])
                game.play_all(play_out(game.position, expert).moves)
                blamed = [lesson.move for lesson in coach(start, game.moves).lessons[:1]]
                found["deal" if blunder is spider.DEAL else "move", blamed == [count + 1]] += 1
        told = (f"{found[it, True]} of {found[it, True] + found[it, False]}" for it in _SORTS)
        print(f"{suits}-suit: the first lesson is", " deals and ".join(told), "moves", flush=True)


def _blunders_in(
    start: spider.Position, moves: list[spider.Move]
) -> Iterator[tuple[int, spider.Move]]:
    """Each after a count of the expert's moves. Half of the games are searched for deals first."""
    random, referee = Random(repr(start)), Appraiser(_REFEREE)
    views = list(enumerate(each.view() for each in positions_along(start, moves[:-1])))
    random.shuffle(views)
    searches = [_bad_deals(views), _bad_moves(views[:_TABLES_TRIED], referee)]
    random.shuffle(searches)
    for search in searches:
        yield from search


def _bad_deals(views: list[tuple[int, spider.Position]]) -> Iterator[tuple[int, spider.Move]]:
    for count, view in views:
        legal = spider.legal_moves(view)
        turning = {turned for move in legal for turned in spider.play(view, move)[1].turned}
        if spider.DEAL in legal and len(turning) >= CARDS_LEFT:
            yield count, spider.DEAL


def _bad_moves(
    views: list[tuple[int, spider.Position]], referee: Appraiser
) -> Iterator[tuple[int, spider.Move]]:
    for count, view in views:
        enough = logistic(referee.best(view)) - BLUNDER_COST
        for move in spider.legal_moves(view) if enough > 0 else ():
            after = spider.play(view, move)[0]
            if not ends_line(view, move) and logistic(referee.best(after)) < enough:
                yield count, move


if __name__ == "__main__":
    run_one(__doc__, games, luck, blunders)
