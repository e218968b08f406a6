"""`spider solve`."""

from collections import Counter
from statistics import median
from typing import TYPE_CHECKING, Annotated

import typer

from spider.cli import options
from spider.cli.drawing import describe_moves
from spider.cli.output import counted, print_json, print_line, progress_bar
from spider.cli.searches import warm_up

if TYPE_CHECKING:
    from spider.solver import Solution


def solve(
    suits: options.Suits = None,
    number: options.Numbers = None,
    secret: options.Secret = None,
    position: options.PositionFile = None,
    seconds: Annotated[float, typer.Option(help="The most time to spend on each deal.")] = 10.0,
    short: Annotated[bool, typer.Option("--short", help="Spend it on a shorter line.")] = False,
    jobs: options.Jobs = 1,
    as_json: options.AsJson = False,
    lines: options.Lines = None,
    stock_order: options.StockOrder = None,
    face_down: options.FaceDown = None,
) -> None:
    """Find a winning line, with every card known."""
    options.check_seconds("--seconds", seconds)
    deals = options.named_deals(suits, number, secret, position, lines, stock_order, face_down)
    from spider import solver

    warm_up(solver.warm_up)
    positions = (deal.position for deal in deals)
    solutions = solver.solve_many(positions, seconds=seconds, short=short, jobs=jobs)
    statuses: Counter[str] = Counter()
    times = []
    with progress_bar("Solving", len(deals)) as advance:
        for deal, solution in zip(deals, solutions, strict=True):
            if as_json:
                print_json(solution.to_json())
            elif len(deals) > 1:
                print_line(f"{deal.name}: {_outcome(solution)}")
            else:
                moves = describe_moves(deal.position, list(solution.moves))
                heading = ["# Columns count from 0, left to right."] if moves else []
                print_line("\n".join([*heading, *moves, f"# {_outcome(solution)}"]))
            statuses[solution.status] += 1
            times.append(solution.seconds)
            advance()
    if not as_json and len(deals) > 1:
        tally = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
        print_line(
            f"{counted(len(deals), 'deal')}: {tally}. Median time {_duration(median(times))}."
        )


def _outcome(solution: "Solution") -> str:
    time = _duration(solution.seconds)
    if solution.solved:
        return f"Solved in {counted(len(solution.moves), 'move')} ({time})."
    if solution.status == "unsolvable":
        return f"Unsolvable: no line wins ({time})."
    return f"Unknown: no win found in {time}. More --seconds may find one."


def _duration(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 1 else f"{seconds:.1f} s"
