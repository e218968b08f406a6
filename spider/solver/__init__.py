"""The solver, which sees every card. `docs/solver.md` says how it works."""

from spider.solver.batch import solve_many
from spider.solver.reviewing import Review, review
from spider.solver.solution import Solution
from spider.solver.solving import solve, warm_up

__all__ = ["Review", "Solution", "review", "solve", "solve_many", "warm_up"]
