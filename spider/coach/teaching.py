"""Chooses which mistakes to teach, and makes a lesson of each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Final, NamedTuple

from spider.coach import ideas
from spider.coach.judging import Judge, Slip
from spider.coach.knowledge import Spell
from spider.coach.report import DECIDED, Choice, Lesson
from spider.coach.shortening import telling_line, without_detour
from spider.coach.wording import Kind
from spider.lines import carried, positions_along
from spider.notation import Shift
from spider.odds import logit
from spider.position import Position

LESSONS: Final = 3
#: A slip is a mistake if it cost this much of the chance,
LEAST_COST: Final = 0.02
#: or this much in log-odds, which shows what risked a win that was hardly in doubt. One that left
#: the game decided is taught only if there is no other.
LEAST_RISK: Final = 0.25
#: A game with a lower accuracy always has a lesson.
FLAWLESS: Final = 95
#: With this chance or more, wasted moves are worth a lesson.
SAFE: Final = 0.95
#: A shorter detour is taught only in a game that has no other lesson.
FEWEST_WASTED: Final = 2


class Judged(NamedTuple):
    spell: Spell
    choice: Choice
    slips: Sequence[Slip]


class _Fault(NamedTuple):
    judged: Judged
    slip: Slip

    @property
    def cost(self) -> float:
        return self.slip.before - self.slip.after

    @property
    def risk(self) -> float:
        return logit(self.slip.before) - logit(self.slip.after)

    @property
    def position(self) -> Position:
        spell = self.judged.spell
        return positions_along(spell.base, spell.line[: self.slip.place])[-1]


def teach(
    judge: Judge, kept: Sequence[Judged], accuracy: float | None
) -> tuple[tuple[Lesson, ...], dict[Kind, int]]:
    """The lessons, worst first, and how many mistakes of each kind the game had."""
    faults = [_Fault(each, slip) for each in kept for slip in each.slips if slip.before > DECIDED]
    faults.sort(key=lambda fault: -fault.cost)
    marked = [it for it in faults if it.cost >= LEAST_COST or it.risk >= LEAST_RISK]
    is_flawed = accuracy is not None and accuracy < FLAWLESS
    mistakes = [it for it in marked if it.slip.after < 1 - DECIDED]
    mistakes = mistakes or (faults if is_flawed else marked)[:1]
    found = sorted(_detours(judge, kept), key=lambda pair: -pair[0])
    detours = [lesson for wasted, lesson in found if wasted >= FEWEST_WASTED]
    if not (mistakes or detours):
        detours = [lesson for _, lesson in found[:1]]
    lessons = [_lesson(judge, fault) for fault in mistakes[:LESSONS]]
    kinds = Counter(lesson.kind for lesson in [*lessons, *detours])
    for fault in mistakes[LESSONS:]:
        move, known = fault.judged.spell.moves[fault.slip.place], fault.position
        kinds[ideas.idea(known, move, judge.adviser.line(known.view()))[0]] += 1
    return tuple(islice([*lessons, *detours], LESSONS)), dict(kinds.most_common())


def _lesson(judge: Judge, fault: _Fault) -> Lesson:
    (spell, choice, _), (place, best, played) = fault
    known, made = fault.position, spell.moves[place:]
    line = telling_line(judge.adviser, known, made[0], played, best)
    kind, cards = ideas.idea(known, made[0], line)
    gain = ideas.gain(known, made, line)
    return Lesson(spell.visits[place], choice.end, best, played, tuple(line), kind, cards, gain)


def _detours(judge: Judge, kept: Sequence[Judged]) -> Iterator[tuple[int, Lesson]]:
    """Each with how many moves it wasted."""
    for spell, choice, slips in kept:
        if slips or choice.played < SAFE:
            continue
        made = spell.moves
        direct = without_detour(spell.base, made)
        if not direct or not (wasted := len(made) - len(direct)):
            continue
        place = next((n for n, move in enumerate(direct) if move != made[n]), None)
        positions = positions_along(spell.base, made)
        if place is None or judge.was_hinted(positions, made[: place + 1]):
            continue
        if isinstance(move := made[place], Shift):
            cards, chance = carried(positions[place], move)[:1], choice.played
            start, line = spell.visits[place], tuple(direct[place:])
            figures = start, choice.end, chance, chance
            yield wasted, Lesson(*figures, line, "wasted_moves", cards, "moves")
