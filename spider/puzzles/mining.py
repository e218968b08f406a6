"""Plays open deals, and gives a mix of the puzzles that come up."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Final

from spider.cards import deck
from spider.game import Game
from spider.puzzles.choosing import distinct, puzzle_of
from spider.puzzles.goals import GOALS
from spider.puzzles.puzzle import Puzzle
from spider.shuffle import MAX_NUMBER, deal

LONG_PAR: Final = 8
#: At most this many shorter puzzles are given for each long one, and as many before the first.
_SHORT_FOR_LONG: Final = 12
#: The same for the puzzles of any goal, against those of the rarest goal.
_COMMON_FOR_RARE: Final = 25
#: A goal gets this many short puzzles for each puzzle of the other goals, after a head start.
_ONE_FOR_OTHERS: Final = 3
_HEAD_START: Final = 12


def warm_up() -> None:
    """Compile the search, or load it from the cache."""
    from spider.puzzles.surveying import survey

    survey(deal(1, 1).view(), most=1)


def generate(suits: int, seed: int) -> Iterator[Puzzle]:
    """Puzzles from open deals, without end. The same arguments give the same ones on any machine.

    Raises `BadInput` at once for a suit count that does not exist.
    """
    deck(suits)
    return _mixed(puzzle for number in _numbers(seed) for puzzle in _puzzles_of_deal(suits, number))


def _numbers(seed: int) -> Iterator[int]:
    # As a number, a seed would lose its sign.
    luck = random.Random(str(seed))
    used = set()
    while True:
        if (number := 1 + int(luck.random() * MAX_NUMBER)) not in used:
            used.add(number)
            yield number


def _puzzles_of_deal(suits: int, number: int) -> list[Puzzle]:
    from spider.puzzles.playing import surveys_of_play

    surveys = surveys_of_play(Game(deal(suits, number)))
    proofs = (proof for found in surveys for goal in GOALS if (proof := found.proof(goal)))
    return distinct(filter(None, map(puzzle_of, proofs)))


def _mixed(puzzles: Iterable[Puzzle]) -> Iterator[Puzzle]:
    """Leave out puzzles of a common kind while the long ones, or those of a goal, are too few."""
    goals = Counter(dict.fromkeys(GOALS, 0))
    long = 0
    for puzzle in puzzles:
        alike, fewest = goals[puzzle.goal], min(goals.values())
        most = _COMMON_FOR_RARE * (fewest + 1)
        if alike >= most:
            continue
        # What one rule waits for passes the others, or they could all wait for something far rarer.
        awaited = puzzle.par >= LONG_PAR or (alike == fewest and most in goals.values())
        if not awaited and (
            alike >= _ONE_FOR_OTHERS * (goals.total() - alike) + _HEAD_START
            or goals.total() - long >= _SHORT_FOR_LONG * (long + 1)
        ):
            continue
        goals[puzzle.goal] += 1
        long += puzzle.par >= LONG_PAR
        yield puzzle
