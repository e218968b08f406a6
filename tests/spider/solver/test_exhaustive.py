import math
import os
from collections import Counter

import pytest

import spider
from spider.solver import solve
from spider.solver.deadline import Deadline
from spider.solver.encoding import encode_position
from spider.solver.exhaustive import Outcome, exhaust
from tests.spider.solver.endgames import brute_force, endgame, run, table, wins

ENDGAMES = int(os.environ.get("SPIDER_TEST_ENDGAMES", "160"))


def search(position, positions=200_000):
    return exhaust(encode_position(position), positions, Deadline(math.inf))


def test_endgames_agree_with_brute_force_down_to_the_number_of_positions():
    compared = Counter()
    for seed in range(ENDGAMES):
        position = endgame(seed)
        status, met = brute_force(position, 300)
        if status == "unknown":
            continue
        assert solve(position, seconds=60).status == status, seed
        proof = search(position, 2_000)
        if status == "unsolvable":
            assert (proof.outcome, proof.positions) == (Outcome.LOST, met), seed
        else:
            assert proof.outcome in (Outcome.WON, Outcome.FULL), seed
        compared[status, bool(position.stock)] += 1
    print(f"compared, by status and by whether there was a stock: {dict(compared)}")
    assert compared["solved", False] > ENDGAMES / 20
    assert compared["unsolvable", False] > ENDGAMES / 10
    assert compared["unsolvable", True] > ENDGAMES / 20


@pytest.mark.parametrize(
    ("position", "fewest"),
    [
        (table(run("S", "K", "8"), run("S", "7")), 1),
        (table("AS " + run("S", "K", "2")), 2),
        # The six is face down, so the five must leave it before they can be one run.
        (table("6S " + run("S", "5"), run("S", "K", "7"), down=[1]), 3),
        # A finished run is lifted by the next move, whichever columns that touches.
        (table(run("H"), run("S", "K", "2"), "AS"), 1),
        (table(run("S")), 1),
        # One move lifts only one run off a column.
        (table(run("S") + " " + run("S"), run("H", "K", "2"), "AH"), 2),
    ],
)
def test_it_finds_a_shortest_win(position, fewest):
    proof = search(position)
    assert proof.outcome == Outcome.WON
    assert len(proof.line) == fewest
    assert wins(position, proof.line)


def test_too_few_cards_to_fill_the_columns_is_lost():
    position = table("KS", "QS", "JS", stock=run("S", "T"))
    assert solve(position, seconds=60).status == "unsolvable"


def test_running_out_of_room_or_time_proves_nothing():
    position = spider.deal(1, 100_001)
    assert search(position, 100).outcome == Outcome.FULL
    assert exhaust(encode_position(position), 100, Deadline(0)).outcome == Outcome.OPEN
