"""`spider coach`."""

from typing import Final

import typer

import spider.coach as coaching
from spider.cli import options
from spider.cli.output import ExitStatus, counted, note, print_json, print_line, progress_bar
from spider.cli.searches import warm_up
from spider.cli.verify import MovesFile, in_words, replayed
from spider.coach.report import DECIDED

_PERCENT: Final = 100
#: Beyond this, either way, a change hardly shows in whole percents.
_NEARLY_SURE: Final = 0.95
_LEAST_CHANCE: Final = 0.0005


def coach(
    moves_file: MovesFile,
    suits: options.Suits = None,
    number: options.Number = None,
    secret: options.Secret = None,
    position: options.PositionFile = None,
    as_json: options.AsJson = False,
    lines: options.Lines = None,
    stock_order: options.StockOrder = None,
    face_down: options.FaceDown = None,
    first_column: options.FirstColumn = None,
    fields: options.Fields = None,
    title_lines: options.TitleLines = None,
) -> None:
    """Judge a game's choices from the cards seen by then. Exits with 1 if a move is refused."""
    start, moves, verdict = replayed(
        moves_file,
        suits,
        number,
        secret,
        position,
        lines,
        stock_order,
        face_down,
        first_column,
        fields,
        title_lines,
    )
    if verdict.error:
        note(in_words(verdict))
        raise typer.Exit(ExitStatus.FAILED)
    warm_up(coaching.warm_up)
    shown = 0
    with progress_bar("Judging", _PERCENT) as advance:

        def follow(share: float) -> None:
            nonlocal shown
            while shown < int(share * _PERCENT):
                shown += 1
                advance()

        report = coaching.coach(start, moves, progress=follow)
    if as_json:
        print_json(report.to_json())
    else:
        print_line("\n".join([in_words(verdict), *_summary(report), *_lessons(report)]))


def _summary(report: coaching.CoachReport) -> list[str]:
    chances = [chance for chance in report.chances if chance is not None]
    accuracy = "not given" if report.accuracy is None else f"{report.accuracy:.0f}%"
    return [
        f"Accuracy: {accuracy}, over {counted(len(report.kept), 'choice')}.",
        f"The chance of winning went from {_chance(chances[0])} to {_chance(chances[-1])}, "
        f"and was {_chance(max(chances))} at its best.",
        f"Choices cost {counted(round(_PERCENT * report.cost), 'point')} of it, "
        f"and luck {'took' if report.luck < 0 else 'gave'} {_PERCENT * abs(report.luck):.0f}.",
    ]


def _lessons(report: coaching.CoachReport) -> list[str]:
    told = []
    for place, lesson in enumerate(report.lessons, 1):
        told += [
            "",
            f"{place}. Move {lesson.move} {_harm(lesson)}.",
            f"   {lesson.reason}",
            f"   Better: {' '.join(map(str, lesson.line))}",
        ]
    return told or ["The coach found no mistake that is worth a lesson."]


def _harm(lesson: coaching.Lesson) -> str:
    best, played = lesson.best, lesson.played
    if lesson.kind == "wasted_moves":
        return "wasted moves"
    if played > 1 - DECIDED:
        return "took a needless risk in a game that was nearly won"
    if played > _NEARLY_SURE:
        return f"raised the risk of losing from {_one_in(1 - best)} to {_one_in(1 - played)}"
    if best < 1 - _NEARLY_SURE and played > DECIDED:
        return f"cut the chance from {_one_in(best)} to {_one_in(played)}"
    return f"cut the chance from {_chance(best)} to {_chance(played)}"


def _one_in(chance: float) -> str:
    return f"1 in {1 / max(chance, _LEAST_CHANCE):,.0f}"


def _chance(chance: float) -> str:
    """As on the coach's page, a chance that is neither 0 nor 1 is never shown as either."""
    rounded = f"{chance:.0%}"
    nearly = {"0%": "under 1%", "100%": "over 99%"}
    return nearly.get(rounded, rounded) if 0 < chance < 1 else rounded
