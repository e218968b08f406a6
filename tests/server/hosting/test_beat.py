"""Beat sends a sweep when it has work, and otherwise lets the server rest."""

import signal
import sys
from datetime import timedelta

import httpx
import pytest

from server.accounts.services import accounts
from server.analysis.models import Job
from server.celery import SWEEPS, build_app
from server.daily.services import publish_today
from server.deals.models import STOCK, Deal, Shelf
from server.hosting import beat, due
from server.puzzles.tasks import stock_puzzles
from spider.cards import SUIT_COUNTS
from tests.server.challenges.scenes import path_of, resign
from tests.support.service import Service, until


def with_work():
    return {task.rpartition(".")[2] for task in due.tasks_with_work()}


def fill_shelves():
    for shelf, wanted in STOCK.items():
        for suits in SUIT_COUNTS:
            lacking = wanted - Deal.objects.filter(shelf=shelf, suits=suits).count()
            deals = (Deal(suits=suits, secret="0" * 64, shelf=shelf) for _ in range(lacking))
            Deal.objects.bulk_create(deals)


@pytest.fixture
def at_rest(db, clock):
    assert with_work() == {"publish_dailies", "stock_pool", "stock_puzzles"}
    stock_puzzles()
    fill_shelves()
    publish_today()
    assert with_work() == {"stock_pool", "rate_deals"}
    fill_shelves()
    Job.objects.all().delete()
    assert with_work() == set()


def test_every_frequent_sweep_says_when_it_has_work():
    frequent = {sweep.task for sweep in SWEEPS if sweep.every_seconds < beat.IDLE_SECONDS}
    assert frequent == set(due.CONDITIONS)


def test_a_race_with_the_computer_is_due_step_by_step(at_rest, clock, ann):
    path = path_of(ann.post("/challenges", 201, suits=1, number=1, computer="club", time_limit=60))
    ann.post(f"{path}/play", 202)
    assert with_work() == set()
    clock.shift(3)
    assert with_work() == {"advance_challenges"}
    ann.post(f"{path}/play")
    clock.shift(59)
    assert with_work() == {"move_computers"}
    clock.shift(1)
    assert with_work() == {"move_computers", "expire_games"}


def test_searches_proofs_deletions_and_a_new_day_are_due(at_rest, clock, ann):
    game = resign(ann, ann.post("/games", 201, suits=1))
    ann.post(f"/games/{game['id']}/review", 202)
    assert with_work() == {"review_games"}
    Job.objects.update(due_at=Job.objects.get().created_at + timedelta(seconds=5))
    assert with_work() == set()
    ann.post("/games", 503, suits=1, number=1, winnable=True)
    assert Deal.objects.filter(shelf=Shelf.PROOF).exists()
    accounts.close_account(ann.player)
    clock.shift(timedelta(hours=12))
    daily = {"publish_dailies", "stock_puzzles"}
    assert with_work() == {"review_games", "stock_pool", "follow_up_players", *daily}


def test_at_rest_each_sweep_is_sent_only_to_show_life(at_rest, monkeypatch):
    sent, now = [], [0]
    scheduler = beat.Scheduler(build_app())
    monkeypatch.setattr(scheduler, "apply_entry", lambda entry, producer: sent.append(entry.task))
    monkeypatch.setattr(beat.time, "monotonic", lambda: now[0])
    while now[0] < 45:
        now[0] += scheduler.tick()
    assert sorted(sent) == sorted([*(sweep.task for sweep in SWEEPS), *due.CONDITIONS])


def test_jobs_go_on_after_the_system_clock_steps_back(tmp_path):
    service = Service(tmp_path)
    service.wrapper = [sys.executable, "-m", "tests.support.fast_clock"]

    def today():
        url = f"{service.url}/api/v1/daily/today/1"
        return httpx.get(url, trust_env=False, timeout=60).json().get("date")

    with service:
        service.wait_for_daily(1)
        ahead = today()
        service.process.send_signal(signal.SIGUSR1)
        until(lambda: today() not in (ahead, None), 120)
