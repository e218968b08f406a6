"""Goes through a game, and puts the judge's answers together."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Final

from spider.coach.judging import Judge
from spider.coach.knowledge import Spell
from spider.coach.odds import calibrated
from spider.coach.outcomes import is_foreseen
from spider.coach.reasons import reason_for
from spider.coach.report import Choice, CoachReport, Ending, Lesson
from spider.notation import DEAL, Move
from spider.position import Position
from spider.rules import play

LESSONS: Final = 3
#: A smaller cost is within the judge's own error, and makes no lesson.
LEAST_COST: Final = 0.01


def report_on(spells: Sequence[Spell], progress: Callable[[float], object] | None) -> CoachReport:
    judge = Judge()
    chances: list[float | None] = [None] * (spells[-1].last + 1)
    judged: list[tuple[Choice, Spell]] = []
    for done, (spell, sequel) in enumerate(zip_longest(spells, spells[1:]), 1):
        span = range(spell.first, spell.last + 1)
        chances[span.start : span.stop] = [_chance(judge, spell.base)] * len(span)
        if sequel is None:
            chances[-1] = _chance(judge, spell.table)
            if spell.line:
                judged.append((_stop(judge, spell), spell))
        elif spell.ending and sequel.first == spell.last + 1:
            judged.append((_choice(judge, spell, spell.ending, sequel.base), spell))
        if progress:
            progress(done / len(spells))
    costly = [pair for pair in judged if not pair[0].undone and pair[0].cost >= LEAST_COST]
    costly.sort(key=lambda pair: -pair[0].cost)
    lessons = tuple(_lesson(judge, *pair) for pair in costly[:LESSONS])
    return CoachReport(tuple(chances), tuple(choice for choice, _ in judged), lessons)


def _chance(judge: Judge, known: Position) -> float:
    return calibrated(judge.advice(known).log_odds, known)


def _choice(judge: Judge, spell: Spell, move: Move, outcome: Position) -> Choice:
    """Only its luck depends on the `outcome`."""
    played = calibrated(judge.weigh(spell.table, move), spell.base)
    luck = 0.0 if is_foreseen(spell.table, move) else _chance(judge, outcome) - played
    ending: Ending = "deal" if move is DEAL else "win" if outcome.won else "turn"
    start, best = spell.visits[0], _chance(judge, spell.base)
    difficulty = judge.difficulty(spell.base)
    return Choice(start, spell.last + 1, ending, spell.undone, best, played, luck, difficulty)


def _stop(judge: Judge, spell: Spell) -> Choice:
    """The last moves of a game that was not won. To stop playing is not held against anyone."""
    best, left = _chance(judge, spell.base), _chance(judge, spell.table)
    difficulty = judge.difficulty(spell.base)
    return Choice(spell.visits[0], spell.last, "stop", False, best, left, 0.0, difficulty)


def _lesson(judge: Judge, choice: Choice, spell: Spell) -> Lesson:
    """It begins where the better line and the played one part."""
    better, known, shared = judge.advice(spell.base).line, spell.base, 0
    while shared < min(len(better) - 1, len(spell.line)) and better[shared] == spell.line[shared]:
        known = play(known, better[shared])[0]
        shared += 1
    line = tuple(better[shared:])
    reason = reason_for(known, line, spell.table, spell.ending)
    return Lesson(choice, spell.visits[shared], line, reason)
