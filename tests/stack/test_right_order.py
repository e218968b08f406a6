"""A clean winner, a player who looks ahead and a rehearsed cheat, on an installed server."""

import subprocess
from itertools import count

import pytest

import spider
from benchmarks.screen.honest import building, honest_game, tidiness
from tests.browser.dailies import close_daily, todays_secret
from tests.stack.test_one_process import service_on, spider_server
from tests.support.games import lists_of, short_line
from tests.support.image import image
from tests.support.service import Service, until
from tests.support.stack_players import Account

__all__ = ["spider_server"]
pytestmark = [pytest.mark.stack, pytest.mark.timeout(900), pytest.mark.xdist_group("stack")]

DAILY = "/daily/today/1"
LOOK = [*"DDDDDUUUUU"]


@pytest.fixture(params=["embedded", "redis"])
def service(request, stack, tmp_path):
    if request.param == "redis":
        stack.sql("CREATE DATABASE right_order")
        made = service_on(stack, tmp_path, "right_order", 2)
    else:
        made = Service(tmp_path, DATABASE_URL="")
        made.env = image().environment(made.env)
    made.env["SPIDER_FAIR_PLAY"] = "on"
    with made as running:
        yield running


def play(player, start, line):
    game = player.post(f"{DAILY}/play")
    for moves in lists_of(start, map(str, line)):
        game = player.move(game, *moves)
    return game


def honest_win(start, kind):
    tries = (honest_game(start, kind, seed, looks=False) for seed in count())
    return next(game.moves for game in tries if game.won)


def test_the_board_the_feed_and_the_audit_agree(stack, service):
    start = spider.deal(1, todays_secret(service, 0))
    wins = (honest_win(start, kind) for kind in (building, tidiness))  # one kind may play one line
    clean, looker, cheat = (Account(stack, service.url).register() for _ in range(3))

    clean.post(f"{DAILY}/play")  # so that the clean win is the slowest
    cheated = play(cheat, start, [*LOOK, *short_line(start)])
    looked = play(looker, start, [*LOOK, *next(wins)])
    won = play(clean, start, next(wins))
    assert won["elapsed_ms"] > max(looked["elapsed_ms"], cheated["elapsed_ms"])
    path = close_daily(service, 1)

    def podiums():
        events = clean.http.get("/events").json()["entries"]
        return [event["data"]["podium"] for event in events if event["type"] == "daily.closed"]

    [podium] = until(podiums)
    board = clean.http.get(f"{path}/leaderboard").json()["entries"]
    for places in (podium, board):
        assert [(place["rank"], place["player"], place["demoted"]) for place in places] == [
            (1, clean.name, False),
            (2, looker.name, True),
        ]
    command = [image().bin / "spider", "audit", service.url + path]
    audit = subprocess.run(command, env=service.env, capture_output=True, text=True)
    assert audit.returncode == 0, audit.stdout + audit.stderr
    assert f"{cheat.name}'s game {cheated['id']} was held for review" in audit.stdout
