"""`spider puzzles`."""

from itertools import islice
from typing import Annotated, Final

import typer

from spider import puzzles as mining
from spider.cli import options
from spider.cli.drawing import describe_moves, draw
from spider.cli.output import print_json, print_line
from spider.cli.searches import warm_up
from spider.notation import parse_move

_MOST_PUZZLES: Final = 1_000_000
_TASKS: Final = {"turn": "Turn up a card", "empty": "Empty a column", "run": "Lift off a run"}


def puzzles(
    suits: Annotated[int, typer.Option(metavar="S", help="1, 2 or 4.")],
    count: Annotated[
        int, typer.Option(min=1, max=_MOST_PUZZLES, metavar="N", help="How many to make.")
    ] = 1,
    seed: Annotated[int, typer.Option(metavar="K", help="Another seed gives other puzzles.")] = 0,
    as_json: options.AsJson = False,
) -> None:
    """Make puzzles from real play, each with a proven par and its answer."""
    options.check_suits(suits)
    warm_up(mining.warm_up)
    for puzzle in islice(mining.generate(suits, seed), count):
        if as_json:
            print_json(puzzle.to_json())
        else:
            _show(puzzle)


def _show(puzzle: mining.Puzzle) -> None:
    print_line(f"Puzzle {puzzle.id}. {_TASKS[puzzle.goal]}. Par is {puzzle.par} moves.")
    draw(puzzle.position)
    answer = describe_moves(puzzle.position, [parse_move(move) for move in puzzle.line])
    print_line("\n".join(["", f"Themes: {', '.join(puzzle.themes)}.", *answer, ""]))
