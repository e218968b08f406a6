"""`spider engine`."""

import sys
from typing import Annotated

import typer

from spider.cli import options
from spider.cli.compiling import warm_up
from spider.cli.output import note


def engine(
    strength: options.PlayerStrength = options.Strength.EXPERT,
    seed: Annotated[int, typer.Option(min=0, max=2**31 - 1, help="Varies its choices.")] = 0,
) -> None:
    """Be the built-in player: read a view a line, answer with moves or "resign"."""
    from spider import player
    from spider.bots.protocol import serve

    warm_up(player.warm_up)
    if sys.stdin.isatty():
        note("Reading one JSON view a line. Ctrl+D ends.")
    with options.blaming("-"):
        serve(player.Player(strength=strength.value, seed=seed).choose)
