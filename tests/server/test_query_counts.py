"""The hot routes' queries, pinned. The first of each finds the token's player."""

from contextlib import contextmanager
from functools import partial

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

import spider
from server.accounts.models import Player
from server.games.services import playing
from server.games.tasks import expire_games
from tests.server.challenges.scenes import outplay, pair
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
    for moves in ["DU", *["DU" * 500] * (played // 1000)]:
        game = ann.move(game, *moves)
    with queries("SELECT", "SELECT", "INSERT", "UPDATE"):
        dealt = ann.move(game, "D")
    with queries("SELECT", "SELECT", "SELECT"):
        ann.move(game, "D")  # a retry
    with queries("SELECT", "SELECT", "SELECT", "INSERT", "UPDATE"):
        game = ann.move(dealt, "U")
    with queries("SELECT", "SELECT", "SELECT", *["INSERT"] * 11, "UPDATE"):
        game = ann.move(game, *"DU" * 500)
    with queries("SELECT", "SELECT"):
        ann.get(f"/games/{game['id']}")


def test_a_ranked_move_that_reads_its_game(ann):
    publish_daily()
    game, player = ann.post("/daily/today/1/play", 201), ann.player
    ann.move(game, "D")  # one move in a hundred also counts towards the account's storage
    with queries("SELECT", "INSERT", "UPDATE"):
        playing.submit(player, game["id"], 1, ["D"], timezone.now())


def test_a_leaderboard_costs_the_same_however_many_it_lists(ann, visitor):
    publish_daily()
    for caller in (ann, Caller().register(), Caller().register()):
        win(caller, caller.post("/daily/today/1/play", 201))
        with queries(*["SELECT"] * 3):
            visitor.get("/daily/today/1/leaderboard")
        with queries(*["SELECT"] * 6):
            ann.get("/daily/today/1/leaderboard")


LISTS = [
    *("daily?limit=200", "me/games?limit=200", "me/challenges?limit=200", "me/tokens", "me/inbox"),
    *("me/stats", "me/streaks", "me/export", "me/games.ndjson", "ladder/1"),
    "daily/2031-03-10/1/leaderboard.csv",
]
ADMIN_LISTS = ["games/game/", "games/game/?q=ann", "games/game/?held__exact=0", "accounts/player/"]


def test_no_list_makes_more_queries_for_more_rows(clock, ann, client):
    client.force_login(Player.objects.create_superuser("operator"))

    def add_a_day():
        rival = Caller().register()
        publish_daily()
        for caller in (ann, rival):
            win(caller, caller.post("/daily/today/1/play", 201))
        outplay(clock, pair(ann, rival), ann, rival)
        ann.post("/me/tokens", 201)
        clock.shift(86400)
        expire_games()

    def count(get, path):
        with CaptureQueriesContext(connection) as made:
            assert get(path).status_code == 200
        return len(made)

    def counts():
        api = {path: count(partial(ann.send, "GET"), f"/{path}") for path in LISTS}
        return api | {path: count(client.get, f"/admin/{path}") for path in ADMIN_LISTS}

    add_a_day()
    few = counts()
    for _ in range(3):
        add_a_day()
    assert counts() == few


def test_playing_on_from_a_long_game_locks_only_to_copy_it(ann):
    game = ann.move(ann.post("/games", 201, suits=1, number=1), *"DU" * 499, "D", "D")
    with queries("SELECT", "SELECT", "SELECT", *["INSERT"] * 3):
        copy = ann.post("/games", 201, game=game["id"], after=999)
    assert (copy["move_count"], copy["undo_count"]) == (999, 499)
    assert ann.move(copy, "U")["position"] == spider.deal(1, 1).view().to_json()
    call_command("audit")
