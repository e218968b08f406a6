"""Goes through a game, and puts the judge's answers together."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from spider.coach.judging import Judge
from spider.coach.knowledge import Spell
from spider.coach.report import Choice, CoachReport, Ending, accuracy
from spider.coach.teaching import Judged, teach
from spider.notation import DEAL
from spider.player.advice.outcomes import is_foreseen
from spider.position import Position


def report_on(spells: Sequence[Spell], progress: Callable[[float], object] | None) -> CoachReport:
    judge = Judge()
    chances: list[float | None] = [None] * (spells[-1].last + 1)
    judged: list[Judged] = []
    for done, (spell, sequel) in enumerate(zip_longest(spells, spells[1:]), 1):
        span = range(spell.first, spell.last + 1)
        goes_on = spell.ending and sequel.first == spell.last + 1
        if goes_on or (sequel is None and spell.line):
            judged.append(_judged(judge, spell, sequel.base if goes_on else None))
            chances[span.start : span.stop] = [_chance_at(judged[-1], move) for move in span]
        else:
            # Only the game's last chance is weighed, since undone play may go on for long.
            chance = judge.adviser.chance(spell.base) if sequel else judge.outlook(spell.base)
            chances[span.start : span.stop] = [chance] * len(span)
        if progress:
            progress(done / len(spells))
    kept = [each for each in judged if not each.choice.undone]
    lessons, mistakes = teach(judge, kept, accuracy([each.choice for each in kept]))
    return CoachReport(tuple(chances), tuple(each.choice for each in judged), lessons, mistakes)


def _judged(judge: Judge, spell: Spell, outcome: Position | None) -> Judged:
    """Only its luck depends on the `outcome`. A game that stops here has none, and to stop playing
    is not held against anyone."""
    ending: Ending
    if outcome is None or spell.ending is None:
        ending, end, played, luck = "stop", spell.last, judge.outlook(spell.table), 0.0
    else:
        ending = "deal" if spell.ending is DEAL else "win" if outcome.won else "turn"
        end, played = spell.last + 1, judge.adviser.weigh(spell.table, spell.ending)
        is_new = not is_foreseen(spell.table, spell.ending)
        luck = judge.adviser.chance(outcome) - played if is_new else 0.0
    slips = judge.slips(spell.base, spell.moves, played, undone=spell.undone)
    best, difficulty = slips[0].before if slips else played, judge.difficulty(spell.base)
    choice = Choice(spell.visits[0], end, ending, spell.undone, best, played, luck, difficulty)
    return Judged(spell, choice, slips)


def _chance_at(judged: Judged, move_count: int) -> float:
    """It stays level but for the moves that gave some of it up."""
    made = (slip for slip in judged.slips if judged.spell.visits[slip.place] < move_count)
    return min((slip.after for slip in made), default=judged.choice.best)
