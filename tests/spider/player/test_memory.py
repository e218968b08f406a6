"""A search's memory is large, so a worker must give it back without waiting for a collection."""

import gc

import pytest

import spider
from spider.coach import coach
from spider.player import Player, difficulty, hint, play_out
from spider.player.planner import Planner
from spider.screen import screen

START = spider.deal(4, 200_001)
JOBS = {
    "coach": lambda: coach(START, ["D", "D"]),
    "screen": lambda: screen(START, play_out(START, Player("club")).moves),
    "hint": lambda: hint(START.view()),
    "difficulty": lambda: difficulty(START),
}


def planners():
    return sum(issubclass(type(each), Planner) for each in gc.get_objects())


@pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)
def test_a_job_leaves_no_more_searches_behind_than_its_first_run_did(job):
    job()
    gc.collect()
    gc.disable()
    try:
        before = planners()
        job()
        assert planners() == before
    finally:
        gc.enable()
