import math
import multiprocessing
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest

import spider
from benchmarks.solver_deals import beyond_proof
from spider.solver import solve, solve_many
from tests.spider.solver.endgames import dead_end

AMPLE = 120
each_way = pytest.mark.parametrize("jobs", [1, 2])


@each_way
def test_answers_come_in_order(jobs):
    positions = [dead_end(), *(spider.deal(2, number) for number in range(100_001, 100_200))]
    answers = [(s.status, s.moves) for s in solve_many(positions, seconds=AMPLE, jobs=jobs)]
    alone = (solve(position, seconds=AMPLE) for position in positions)
    assert answers == [(s.status, s.moves) for s in alone]


@each_way
def test_an_endless_supply_is_read_lazily(jobs):
    solutions = solve_many((spider.deal(1, n) for n in count(100_001)), seconds=AMPLE, jobs=jobs)
    assert all(solution.solved for solution in islice(solutions, 3))
    solutions.close()


@each_way
def test_positions_before_a_bad_one_are_answered(jobs):
    good = spider.deal(1, 100_001)
    solutions = solve_many([good, good, good.view(), good], seconds=AMPLE, jobs=jobs)
    assert [next(solutions).solved, next(solutions).solved] == [True, True]
    with pytest.raises(spider.BadInput, match="hidden"):
        next(solutions)


def test_closing_ends_the_workers_in_mid_search():
    before = set(multiprocessing.active_children())
    solutions = solve_many([dead_end(), *[beyond_proof()] * 4], seconds=math.inf, jobs=2)
    assert next(solutions).status == "unsolvable"
    assert set(multiprocessing.active_children()) > before
    solutions.close()
    assert set(multiprocessing.active_children()) <= before


def test_jobs_work_in_a_program_with_threads():
    solutions = solve_many([spider.deal(1, 100_001)], seconds=AMPLE, jobs=2)
    with ThreadPoolExecutor(1) as thread:
        assert [solution.solved for solution in thread.submit(list, solutions).result()] == [True]


def test_no_jobs_is_refused_at_once():
    with pytest.raises(spider.BadInput, match="jobs"):
        solve_many([], jobs=0)
