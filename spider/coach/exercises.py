"""Judges a player's second try at a lesson."""

from typing import Final

from spider.coach.judging import Judge
from spider.coach.report import Attempt, LessonJson, Verdict
from spider.coach.shortening import halfway
from spider.lines import ends_line, positions_along, table_of
from spider.notation import Move, parse_move
from spider.odds import logit
from spider.position import Position

#: In log-odds. A line that is this far below the played one is worse, and not merely no better.
_WORSE: Final = 0.15


def judge_attempt(known: Position, lesson: LessonJson, blamed: Move, tried: list[Move]) -> Attempt:
    """`known` is the position before the move that is `blamed`. All moves have their counts."""
    judge, answer = Judge(), [parse_move(move) for move in lesson["line"]]
    positions = positions_along(known, tried)
    if tried == answer[: len(tried)]:
        rest = answer[len(tried) :]
        return Attempt("open" if rest else "better", tuple(rest))
    ends = ends_line(positions[-2], tried[-1])
    if lesson["kind"] == "wasted_moves":
        there = table_of(positions[-1]) == table_of(positions_along(known, answer)[-1])
        if not ends and not there and len(tried) < len(answer):
            return Attempt("open", ())
        return Attempt("better" if there and len(tried) <= len(answer) else "same", ())
    if tried[0] == blamed:
        return Attempt("same", ())
    chance = judge.adviser.weigh(positions[-2], tried[-1]) if ends else judge.outlook(positions[-1])
    verdict = _verdict(lesson, chance)
    if not ends and (verdict == "better" or judge.was_hinted(positions, tried)):
        views = [position.view() for position in positions]
        return Attempt("open", tuple(judge.adviser.line(views[-1], views[:-1])))
    return Attempt(verdict, ())


def _verdict(lesson: LessonJson, chance: float) -> Verdict:
    if chance >= halfway(lesson["played"], lesson["best"]):
        return "better"
    return "worse" if logit(chance) < logit(lesson["played"]) - _WORSE else "same"
