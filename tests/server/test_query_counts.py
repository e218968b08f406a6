"""The hot routes' queries, pinned. The first of each finds the token's player."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.utils import timezone

from server.games import playing
from tests.support.api import Caller
from tests.support.games import publish_daily, win


@contextmanager
def queries(*expected):
    """Each statement's first word, transaction control aside."""
    seen = []

    def note(execute, sql, *rest):
        seen.append(sql.split()[0])
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield
    assert [word for word in seen if word not in ("SAVEPOINT", "RELEASE")] == list(expected)


@pytest.mark.parametrize("played", [0, 2000])
def test_a_move_costs_the_same_however_long_the_game(ann, played):
    game = ann.post("/games", 201, suits=2, number=9)
    for _ in range(played // 1000):
        game = ann.move(game, *"DU" * 500)
    with queries("SELECT", "SELECT", "INSERT", "UPDATE"):
        dealt = ann.move(game, "D")
    with queries("SELECT", "SELECT", "SELECT"):
        ann.move(game, "D")  # a retry
    with queries("SELECT", "SELECT", "SELECT", "INSERT", "UPDATE"):
        game = ann.move(dealt, "U")
    with queries("SELECT", "SELECT", "INSERT", "UPDATE"):
        game = ann.move(game, *"DU" * 500)
    with queries("SELECT", "SELECT"):
        ann.get(f"/games/{game['id']}")


def test_a_ranked_move_as_the_socket_makes_it(ann):
    publish_daily()
    game, player = ann.post("/daily/today/1/play", 201), ann.player
    with queries("SELECT", "INSERT", "UPDATE"):
        playing.submit(player, game["id"], 0, ["D"], timezone.now())


def test_a_leaderboard_costs_the_same_however_many_it_lists(ann, visitor):
    publish_daily()
    for caller in (ann, Caller().register(), Caller().register()):
        win(caller, caller.post("/daily/today/1/play", 201))
        with queries(*["SELECT"] * 3):
            visitor.get("/daily/today/1/leaderboard")
        with queries(*["SELECT"] * 6):
            ann.get("/daily/today/1/leaderboard")
