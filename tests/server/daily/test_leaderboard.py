import csv
import io

import pytest
from django.db import transaction
from django.utils import timezone
from websockets.exceptions import InvalidStatus

import spider
from server.accounts.services import accounts
from server.games.models import Game
from server.games.services import playing, results
from tests.support.api import PASSWORD, Caller
from tests.support.games import lists_of, publish_daily, win
from tests.support.live import hear

BOARD = "/daily/today/1/leaderboard"


@pytest.fixture(autouse=True)
def deal(db, clock):
    return publish_daily()


@pytest.fixture
def winner(clock, deal):
    """Wins the daily in that many seconds, with that many wasted pairs of moves."""

    def play(caller, seconds=60, detours=0):
        game = caller.post("/daily/today/1/play", 201)
        for move in [str(spider.legal_moves(deal.start())[0]), "U"] * detours:
            game = caller.move(game, move)
        clock.shift(seconds)
        after = game["move_count"]
        for moves in lists_of(deal.start(), deal.solution.split()):
            after = playing.submit(
                caller.player, game["id"], after, moves, timezone.now()
            ).move_count
        return caller.get(f"/games/{game['id']}")

    return play


def ranks(answer):
    return [(entry["rank"], entry["player"]) for entry in answer["entries"]]


def test_one_attempt_each(ann, bob):
    game = ann.post("/daily/today/1/play", 201)
    assert bob.post("/daily/today/1/play", 201)["position"] == game["position"]
    resigned = ann.post(f"/games/{game['id']}/resign")
    assert ann.post("/daily/today/1/play", 200) == resigned
    assert ann.get("/daily/today/1")["my_game"]["status"] == "resigned"
    assert ann.get(BOARD) == {"entries": [], "count": 0, "me": None, "next": None}


def test_a_rank_is_right_across_bands_and_after_a_win_is_struck(winner):
    players = [Caller().register() for _ in range(6)]
    wins = [(4.999, 2), (5, 2), (5, 3), (9.999, 0), (10, 1), (600, 1)]
    games = [winner(player, *result) for player, result in zip(players, wins, strict=True)]

    def mine(order):
        return [(p.get(f"{BOARD}?order={order}")["me"] or {}).get("rank") for p in players]

    before = [1, 2, 3, 4, 5, 6], [4, 5, 6, 1, 2, 3]
    assert (mine("time"), mine("moves")) == before
    struck = Game.objects.get(id=games[3]["id"])
    results.set_voided(struck, True)
    assert (mine("time"), mine("moves")) == ([1, 2, 3, None, 4, 5], [3, 4, 5, None, 1, 2])
    results.set_voided(struck, False)
    assert (mine("time"), mine("moves")) == before


def test_ranks_by_time_or_moves_with_ties_across_pages(winner, visitor):
    results = {"aa": (10, 2), "bb": (20, 1), "cc": (20, 1), "dd": (20, 2), "ee": (30, 0)}
    players = {name: Caller().register(name) for name in results}
    for name, (seconds, detours) in results.items():
        winner(players[name], seconds, detours)
    for order, expected in (("time", [1, 2, 2, 4, 5]), ("moves", [4, 2, 2, 5, 1])):
        seen, path = [], f"{BOARD}?order={order}&limit=2"
        while path:
            page = visitor.get(path)
            seen += ranks(page)
            path = page["next"] and page["next"].partition("/api/v1")[2]
        assert [rank for rank, _ in seen] == sorted(expected)
        assert sorted(seen) == sorted(zip(expected, results, strict=True))
        mine = [p.get(f"{BOARD}?order={order}&limit=1")["me"]["rank"] for p in players.values()]
        assert mine == expected
    assert visitor.get(f"{BOARD}?offset=99") == {
        "entries": [],
        "count": 5,
        "me": None,
        "next": None,
    }


@pytest.mark.parametrize("query", ["league=cats", "order=score", "limit=0", "offset=x"])
def test_a_bad_query_is_refused(visitor, query):
    visitor.get(f"{BOARD}?{query}", 400)


def test_bots_have_their_own_league_and_no_speed_limit(winner, settings, ann):
    settings.MIN_MS_PER_MOVE = 150
    bot = Caller().register("robot", bot=True)
    winner(bot, 0), winner(ann)
    assert (ranks(bot.get(BOARD)), bot.get(BOARD)["me"]) == ([(1, "ann")], None)
    assert bot.get(f"{BOARD}?league=bots")["me"]["player"] == "robot"


def test_a_guest_is_listed_on_registering(winner, visitor):
    guest = Caller().as_guest()
    winner(guest)
    assert visitor.get(BOARD)["count"] == 0
    guest.register("cara")
    assert (ranks(visitor.get(BOARD)), visitor.get(BOARD)["count"]) == ([(1, "cara")], 1)


def test_a_win_too_fast_is_held_until_approved(winner, settings, deal, ann, bob):
    settings.MIN_MS_PER_MOVE = 1000
    moves = len(deal.solution.split())
    held = winner(ann, moves - 0.001)
    assert (held["status"], held["held"], winner(bob, moves)["held"]) == ("won", True, False)
    assert ranks(ann.get(BOARD)) == [(1, "bob")]
    results.approve(Game.objects.get(id=held["id"]))
    assert ranks(ann.get(BOARD)) == [(1, "ann"), (2, "bob")]


def test_auto_finish_does_not_count_against_the_pace(clock, settings, ann):
    settings.MIN_MS_PER_MOVE = 1000
    game = win(ann, ann.post("/daily/today/1/play", 201), leaving=1)
    clock.shift(game["move_count"])
    assert not ann.post(f"/games/{game['id']}/finish")["held"]


def test_the_board_follows_voiding_bans_and_deletion(winner, ann, bob, visitor):
    def listed():
        board = visitor.get(BOARD)
        assert board["count"] == len(board["entries"])
        return [name for _, name in ranks(board)]

    game = Game.objects.get(id=winner(ann, 10)["id"])
    winner(bob, 20)
    results.set_voided(game, True)
    accounts.set_banned(ann.player, True)
    results.set_voided(game, False)
    assert listed() == ["bob"]
    accounts.set_banned(ann.player, False)
    assert listed() == ["ann", "bob"]
    ann.delete("/me", password=PASSWORD)
    assert listed() == ["bob"]


def test_names_stay_text_in_the_csv(winner, visitor):
    for seconds, name in enumerate(["Zoë", "007", "1e5", "March-1", "true", "marcus"], 1):
        winner(Caller().register(name), seconds)
    text = visitor.send("GET", f"{BOARD}.csv").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["player"] for row in rows] == ["Zoë", "'007", "'1e5", "'March-1", "'true", "marcus"]
    assert (rows[1]["rank"], rows[1]["elapsed_ms"]) == ("2", "2000")


def test_a_win_is_pushed_to_its_league_and_only_once_committed(live, winner, ann, bob, monkeypatch):
    bot = Caller().register("robot", bot=True)
    with live.socket("/ws/daily/today/1") as people:
        with live.socket("/ws/daily/2031-03-10/1?league=bots") as bots:
            assert hear(people) == hear(bots) == {"type": "leaderboard", "entries": [], "count": 0}
            with transaction.atomic():
                winner(bob)
                transaction.set_rollback(True)
            winner(ann), winner(bot)
            assert ranks(hear(bots)) == [(1, "robot")]
        assert hear(people)["entries"] == ann.get(BOARD)["entries"]


def test_todays_socket_may_open_before_publication_but_no_other(live):
    with live.socket("/ws/daily/today/4") as socket:
        assert hear(socket)["count"] == 0
    for path in ("2031-03-11/1", "2031-03-09/1", "today/3", "today/1?league=cats"):
        with pytest.raises(InvalidStatus, match="403"):
            live.socket(f"/ws/daily/{path}")
