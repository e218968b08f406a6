"""`spider engine`."""

import sys
from typing import Annotated

import typer

from spider.bots import serve
from spider.cli import options
from spider.cli.output import note
from spider.cli.searches import built_in_player
from spider.files.text import STANDARD_INPUT


def engine(
    strength: options.PlayerStrength = options.Strength.EXPERT,
    seed: Annotated[int, typer.Option(min=0, max=2**31 - 1, help="Varies its choices.")] = 0,
) -> None:
    """Be the built-in player: read a view a line, answer with moves or "resign"."""
    player = built_in_player(strength, seed)
    if sys.stdin.isatty():
        note("Reading one JSON view a line. Ctrl+D ends.")
    with options.blaming(STANDARD_INPUT):
        serve(player)
