"""`spider verify`."""

from functools import cache, partial
from typing import Annotated

import typer

import spider
from spider import files
from spider.cli import options
from spider.cli.drawing import draw
from spider.cli.output import ExitStatus, counted, note, print_json, print_line
from spider.errors import BadInput
from spider.files.moves import listed_moves
from spider.files.replaying import can_be_played
from spider.files.text import STANDARD_INPUT

MovesFile = Annotated[
    str, typer.Argument(metavar="MOVES_FILE", help="The moves; - is standard input.")
]


def verify(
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
    """Replay a list of moves. Exits with 1 if one is refused."""
    _, _, verdict = replayed(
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
    if as_json:
        print_json(verdict.to_json())
    else:
        if not verdict.won:
            draw(verdict.position)
        print_line(in_words(verdict))
    if verdict.error:
        raise typer.Exit(ExitStatus.FAILED)


def replayed(
    moves_file: str,
    suits: options.Suits,
    number: options.Number,
    secret: options.Secret,
    position: options.PositionFile,
    lines: options.Lines = None,
    stock_order: options.StockOrder = None,
    face_down: options.FaceDown = None,
    first_column: options.FirstColumn = None,
    fields: options.Fields = None,
    title_lines: options.TitleLines = None,
) -> tuple[spider.Position, list[str], spider.Verdict]:
    """The deal and the moves that a command names, and a verdict whose error names the line."""
    if moves_file == position == STANDARD_INPUT:
        raise BadInput("the position and the moves cannot both come from standard input")
    text = cache(partial(files.read_text, moves_file))

    def fits(start: spider.Position) -> bool:
        with options.blaming(moves_file):
            return can_be_played(start, listed_moves(text(), fields, title_lines), first_column)

    deals = options.named_deals(
        suits, number, secret, position, lines, stock_order, face_down, fits=fits
    )
    start = options.only(deals)
    with options.blaming(moves_file):
        moves, verdict = files.replay_moves(
            start,
            text(),
            first_column=first_column,
            fields=fields,
            title_lines=title_lines,
            note=note,
        )
    return start, moves, verdict


def in_words(verdict: spider.Verdict) -> str:
    if error := verdict.error:
        return f"Move {error.index + 1} is refused ({error.code}), {error.message}"
    moves = counted(verdict.move_count, "move")
    outcome = f"Won in {moves}" if verdict.won else f"Valid, but not won after {moves}"
    return f"{outcome}. Score {verdict.score}."
