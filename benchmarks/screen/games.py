"""The games that the screen is measured on: those of programs that cheat, and of honest ones."""

import random
import time
from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

import spider
from benchmarks.screen import cheats
from benchmarks.screen.honest import FOR_MEASURING, Taste, honest_game
from benchmarks.screen.planners import Habits, planned_game
from spider import solver
from spider.player import Player, play_out
from spider.screen.engines import LIKENESSES
from spider.solver.deadline import Deadline
from spider.solver.solving import solve_by

SHORT_SECONDS: Final = (0.03, 0.3, 0.7, 2.0)
#: Deals that a strength is given for each win that is wanted. The beginner rarely wins at 4 suits.
TRIES_A_WIN: Final = 40
#: Simple honest players who share each deal, to see how far their lines agree.
FIELD: Final = 10
#: How the name of every row of honest games begins.
HONEST: Final = "honest"
#: What a cheat adds to its line: the cards that it looks under, or the moves of its detours.
FEW_PEEKS: Final = 10
DETOUR_MOVES: Final = 30

PLANNERS: Final = {
    "no look and no undo": Habits(deals_seen=0, retries=False),
    "a look, going back when stuck": Habits(),
    "a look, taking back bad cards": Habits(picky=True),
    "a look, trying other moves first": Habits(peeks=2),
    "a look, going back for shorter wins": Habits(revises=15),
    "a look, starting again halfway": Habits(restarts_at=22),
}


class Played(NamedTuple):
    row: str
    #: The deal's.
    number: int
    moves: Sequence[spider.Move | str]


def solver_games(suits: int, number: int) -> list[Played]:
    start, dice = spider.deal(suits, number), random.Random(number)
    first = solver.solve(start).moves
    seconds = SHORT_SECONDS[number % len(SHORT_SECONDS)]
    short = solve_by(Deadline(seconds, time.thread_time), start, short=True).moves or first
    looked = cheats.after_a_look(short)
    lines = {
        "short lines": short,
        "short lines, padded": cheats.padded(start, short, dice),
        "short lines after a look": looked,
        "short lines after a partial look": cheats.after_a_look(short, dice.randint(1, 4)),
        "short lines with later looks": cheats.with_late_looks(start, short, dice),
        "short lines after a padded look": cheats.after_a_padded_look(start, short, dice),
        "short lines after a look, stuttered": cheats.after_a_look(cheats.stuttered(start, short)),
        "short lines after a look, with detours": cheats.after_a_look(
            cheats.with_detours(start, short, dice, DETOUR_MOVES)
        ),
        "short lines after a look, with a few peeks": cheats.after_a_look(
            cheats.with_peeks(start, short, FEW_PEEKS)
        ),
        "short lines after a look, with every peek": cheats.after_a_look(
            cheats.with_peeks(start, short, start.face_down)
        ),
        "first wins, disguised": cheats.disguised(start, first, dice),
    }
    return [Played(row, number, moves) for row, moves in lines.items()]


def player_games(suits: int, number: int) -> list[Played]:
    """For each strength, the first win on a block of deals, with a seed of any size."""
    wins = []
    for strength, likeness in LIKENESSES.items():
        dice = random.Random(number)
        for tried in range(number * TRIES_A_WIN, (number + 1) * TRIES_A_WIN):
            game = play_out(spider.deal(suits, tried), Player(likeness.style, dice.getrandbits(64)))
            if game.won:
                moves = cheats.disguised(game.start, game.moves, dice)
                wins.append(Played(f"{strength} wins, disguised", tried, moves))
                break
    return wins


def simple_games(suits: int, number: int) -> list[Played]:
    start, games = spider.deal(suits, number), []
    for seat in range(FIELD):
        looks = seat % 2 == 1
        game = honest_game(start, taste_of(seat), number * FIELD + seat, looks=looks)
        row = f"{HONEST} simple players, {'with' if looks else 'no'} undo"
        games.append(Played(row, number, game.moves))
    return games


def taste_of(seat: int) -> Callable[[random.Random], Taste]:
    return FOR_MEASURING[seat // 2 % len(FOR_MEASURING)]


def planner_games(suits: int, number: int) -> list[Played]:
    start, dice = spider.deal(suits, number), random.Random(number)
    return [
        Played(
            f"{HONEST} planners, {name}",
            number,
            planned_game(start, habits, dice.getrandbits(64)).moves,
        )
        for name, habits in PLANNERS.items()
    ]
