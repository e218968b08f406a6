"""`spider deal`."""

from typing import Annotated

import typer

from spider.cli import options
from spider.cli.drawing import draw
from spider.cli.output import print_json, print_line
from spider.errors import BadInput
from spider.files import format_position


def deal(
    suits: options.Suits = None,
    number: options.Numbers = None,
    secret: options.Secret = None,
    position: options.PositionFile = None,
    as_json: options.AsJson = False,
    as_text: Annotated[
        bool, typer.Option("--text", help="Print the plain text form, which --position reads.")
    ] = False,
    view: Annotated[bool, typer.Option("--view", help="Hide what a player cannot see.")] = False,
    lines: options.Lines = None,
    stock_order: options.StockOrder = None,
    face_down: options.FaceDown = None,
) -> None:
    """Show a deal, or check and convert a position file."""
    deals = options.named_deals(
        suits, number, secret, position, lines, stock_order, face_down, allow_hidden=True
    )
    if as_text and (as_json or len(deals) > 1):
        raise BadInput("--text prints one deal, and does not go with --json")
    for name, table in deals:
        shown = table.view() if view else table
        if as_json:
            print_json(shown.to_json())
        elif as_text:
            print_line(format_position(shown))
        else:
            if len(deals) > 1:
                print_line(f"\n{name}")
            draw(shown)
