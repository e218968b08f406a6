"""Whether the coach's chances come true, it never peeks, and the longest game is quick.

    python -m benchmarks.coach chances --first 1 --deals 200
    python -m benchmarks.coach blindness --first 1 --deals 4
    python -m benchmarks.coach longest --first 1 --deals 1

Fit and tune on the default deal numbers, above 100,000; the published figures begin at 1.
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from math import sqrt
from random import Random
from statistics import mean
from typing import Final

import spider
from benchmarks.player import deal_options, deals
from spider.cards import HIDDEN
from spider.coach import CoachReport, coach, warm_up
from spider.coach.judging import Judge
from spider.coach.knowledge import read_spells
from spider.lines import ends_line
from spider.player import Player, play_out

TENTHS: Final = 10
#: The coach is asked for its chance at one choice in so many.
ASK_EVERY: Final = 5
#: In half of the games the beginner makes up to this many choices before the expert takes over.
MOST_WEAK_CHOICES: Final = 24
#: The coach's own searches have the seed 0, so the players that it judges have another.
PLAYERS_SEED: Final = 1
LONGEST_GAME: Final = 10_000
_RESTLESSNESS: Final = 0.05


def opening(start: spider.Position) -> spider.Game:
    """Half of the games begin badly, since the coach must also be right about such tables."""
    random, game, beginner = Random(repr(start)), spider.Game(start), Player("beginner")
    for _ in range(random.choice([0, random.randint(1, MOST_WEAK_CHOICES)])):
        game.play_all(beginner.choose(game.view()))
    return game


def chances(options: argparse.Namespace) -> None:
    """For each tenth of predicted chance, how often the expert went on to win."""
    tenths: list[list[tuple[spider.Position, float, bool]]] = [[] for _ in range(TENTHS)]
    expert = Player()
    for start in _starts(options):
        game, judge, predicted = opening(start), Judge(), []
        turn = Random(repr(start)).randrange(ASK_EVERY)
        while line := expert.choose(game.view()):
            if turn % ASK_EVERY == 0:
                predicted.append(judge.outlook(game.view()))
            game.play_all(line)
            turn += 1
        for chance in predicted:
            tenths[min(int(chance * TENTHS), TENTHS - 1)].append((start, chance, game.won))
    for tenth, rows in enumerate(tenths):
        if rows:
            print(f"{tenth}0 to {tenth + 1}0%: {_tenth_line(rows)}")


def _tenth_line(rows: list[tuple[spider.Position, float, bool]]) -> str:
    """Positions of one game share its result, so the standard error counts games."""
    said, won = mean(row[1] for row in rows), mean(row[2] for row in rows)
    by_game: dict[spider.Position, float] = defaultdict(float)
    for start, chance, result in rows:
        by_game[start] += result - chance - (won - said)
    error = sqrt(sum(each**2 for each in by_game.values())) / len(rows)
    return (
        f"{len(rows)} positions of {len(by_game)} games, predicted {said:.1%}, won {won:.1%}, "
        f"off by {100 * (won - said):+.1f} points (standard error {100 * error:.1f})"
    )


def blindness(options: argparse.Namespace) -> None:
    """Cuts a game with undos short, shuffles what was never seen, and compares the judgements.

    The card that the last move turns up or deals is shuffled too, so only its luck may change.
    """
    compared = changed = lucks = 0
    for start in _starts(options):
        random = Random(repr(start))
        moves = peeking_game(start, random.randint(5, 30), random)
        twin = with_unseen_shuffled(start, moves[:-1], random)
        ours, theirs = coach(start, moves).choices, coach(twin, moves).choices
        lucks += ours[-1].luck != theirs[-1].luck
        same_luck = [*theirs[:-1], replace(theirs[-1], luck=ours[-1].luck)]
        compared += len(ours)
        changed += sum(one != other for one, other in zip(ours, same_luck, strict=True))
    print(f"{changed} of {compared} judgements changed; the last luck did in {lucks} games")


def longest(options: argparse.Namespace) -> None:
    """The time for games of the most moves: the club player's, filled with undone lines, and one
    that wanders at random."""
    for start in _starts(options):
        kept = play_out(start, Player("club", PLAYERS_SEED))
        choices = sum(step.reveals for step in kept.steps) + kept.won
        peeking = peeking_game(start, choices, Random(1), LONGEST_GAME - kept.move_count)
        for moves in (peeking[:LONGEST_GAME], _wandering(start, kept.moves)):
            report, seconds = _timed(start, moves)
            told = f"{len(moves)} moves, {len(report.choices)} judged, {seconds:.1f} s"
            print(f"{start.suits}-suit: {told}")


def _wandering(start: spider.Position, moves: list[spider.Move]) -> list[spider.Move]:
    """Half of a game, and then random moves that seldom turn a card or deal."""
    game, random = spider.Game(start), Random(1)
    game.play_all(moves[: len(moves) // 2])
    while game.move_count < LONGEST_GAME and (legal := game.legal_moves()):
        quiet = [move for move in legal if not ends_line(game.position, move)]
        game.play(random.choice(quiet if quiet and random.random() > _RESTLESSNESS else legal))
    return game.moves


def peeking_game(
    start: spider.Position, choices: int, random: Random, spare: int = 0
) -> list[spider.Move]:
    """The club player's game, in which the beginner's lines are often tried and taken back.

    With `spare`, those lines and their undos take that many moves, spread over the choices.
    """
    game, club = spider.Game(start), Player("club", PLAYERS_SEED)
    for choice in range(1, choices + 1):
        if not (line := club.choose(game.view())):
            break
        # The last choice may be the win, where there is nothing to look at.
        due = min(spare, spare * choice // max(1, choices - 1))
        for _ in range(spare or random.randint(0, 1)):
            room = (due + 1) // 2 - game.undo_count if spare else None
            if room == 0:
                break
            peek = Player("beginner", random.getrandbits(32)).choose(game.view())[:room]
            if not peek or spider.verify(game.position, map(str, peek)).won:
                break
            game.play_all([*peek, *[spider.UNDO] * len(peek)])
        game.play_all(line)
    return game.moves


def with_unseen_shuffled(
    start: spider.Position, moves: list[spider.Move], random: Random
) -> spider.Position:
    """Another deal, which a player of these moves could not have told from this one."""
    *_, last = read_spells(start, moves)
    hidden = [cards.count(HIDDEN) for cards in last.table.columns]
    seen_stock = len(start.stock) - last.table.stock.count(HIDDEN)
    pool = [card for cards, n in zip(start.columns, hidden, strict=True) for card in cards[:n]]
    pool += start.stock[seen_stock:]
    random.shuffle(pool)
    columns = tuple(
        (*(pool.pop() for _ in range(n)), *cards[n:])
        for cards, n in zip(start.columns, hidden, strict=True)
    )
    return replace(start, columns=columns, stock=(*start.stock[:seen_stock], *pool))


def _starts(options: argparse.Namespace) -> Iterator[spider.Position]:
    for suits in options.suits:
        yield from deals(options, suits)


def _timed(start: spider.Position, moves: list[spider.Move]) -> tuple[CoachReport, float]:
    began = time.process_time()
    return coach(start, moves), time.process_time() - began


def run_one(description: str | None, *measures: Callable[[argparse.Namespace], None]) -> None:
    """Runs the measure that the command line names."""
    by_name = {measure.__name__: measure for measure in measures}
    parser = deal_options(description, deals=10)
    parser.add_argument("measure", choices=by_name)
    options = parser.parse_args()
    warm_up()
    by_name[options.measure](options)


if __name__ == "__main__":
    run_one(__doc__, chances, blindness, longest)
