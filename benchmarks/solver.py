"""Measures the solver's wins, speed and line length.

    python -m benchmarks.solver 4 1 1000
    python -m benchmarks.solver 4 1 100 --short --seconds 2
    python -m benchmarks.solver 4 1 1000 --kind midgame

Times and time limits are in CPU time, so that a busy machine gives the same figures.
"""

import argparse
import time
from collections import Counter
from statistics import mean, median
from typing import Final

from benchmarks.solver_deals import KINDS
from spider.solver import Solution, warm_up
from spider.solver.deadline import Deadline
from spider.solver.solving import DEFAULT_SECONDS, solve_by

MOST_NAMED: Final = 15


def summary(solutions: dict[int, Solution]) -> str:
    statuses = Counter(solution.status for solution in solutions.values())
    times = [1000 * solution.seconds for solution in solutions.values()]
    lengths = [len(solution.moves) for solution in solutions.values() if solution.solved]
    unknown = [number for number, solution in solutions.items() if solution.status == "unknown"]
    decided = (item for item in solutions.items() if item[1].status != "unknown")
    slowest = sorted(decided, key=lambda item: -item[1].seconds)[:MOST_NAMED]
    return "\n".join(
        [
            ", ".join(f"{count:,} {status}" for status, count in statuses.most_common()),
            f"median {median(times):.1f} ms, mean {mean(times):.1f} ms",
            f"median {median(lengths):g} moves, mean {mean(lengths):.1f}" if lengths else "no wins",
            f"unknown: {', '.join(map(str, unknown[:MOST_NAMED])) or 'none'}",
            "slowest of the others: "
            + ", ".join(f"{number} ({s.seconds:.2f} s)" for number, s in slowest),
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the solver on a range of deals.")
    parser.add_argument("suits", type=int, choices=(1, 2, 4))
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--seconds", type=float, default=DEFAULT_SECONDS)
    parser.add_argument("--short", action="store_true")
    parser.add_argument("--kind", choices=list(KINDS), default="deal")
    given = parser.parse_args()
    warm_up()
    solutions = {}
    for number in range(given.first, given.last + 1):
        position = KINDS[given.kind](given.suits, number)
        deadline = Deadline(given.seconds, time.thread_time)
        solutions[number] = solve_by(deadline, position, short=given.short)
    print(summary(solutions))


if __name__ == "__main__":
    main()
