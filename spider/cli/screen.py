"""`spider screen`."""

import typer

from spider.cli import options
from spider.cli.output import ExitStatus, note, print_json, print_line
from spider.cli.searches import warm_up
from spider.cli.verify import MovesFile, in_words, replayed


def screen(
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
    """Say whether a ranked game with these moves would be held. Exits with 1 if one is refused."""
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
    import spider.screen as screens

    warm_up(screens.warm_up)
    found = screens.screen(start, moves)
    if as_json:
        print_json(found.to_json())
        return
    for sign in found.signs:
        print_line(f"{sign.kind}: {sign.message}")
    outcome = "would be held for review" if found.suspect else "would not be held on its moves"
    print_line(f"This game {outcome}. Its foresight is {found.foresight:.1f}.")
