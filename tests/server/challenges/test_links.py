"""Async challenges: by link, by name, and carrying a game."""

from datetime import timedelta

import pytest
from django.test import Client

from tests.server.challenges.scenes import column, make, news, path_of, resign, turn_a_card
from tests.support.api import Caller, code
from tests.support.games import win, winning_line

WEEK = timedelta(days=7)


def practice(caller):
    return caller.post("/games", 201, suits=1, number=1)


def slow_win(clock, caller, game):
    """A second for each move but the first, which starts a practice clock."""
    line = winning_line(1, 1)
    game = caller.move(game, *line[:1])
    clock.shift(len(line) - 1)
    return caller.move(game, *line[1:])


def test_each_clock_and_limit_starts_at_that_players_play(clock, ann, bob):
    path = make(ann, "async", time_limit=100)
    turn_a_card(ann, ann.post(f"{path}/play"))
    clock.shift(timedelta(days=2))
    alone = bob.get(path)
    assert (alone["status"], column(alone, "status")) == ("open", ["expired"])
    assert (alone["deal"]["secret"], alone["closes_at"]) == (None, "2031-03-17T12:00:00Z")
    theirs = bob.post(f"{path}/play")
    assert (theirs["elapsed_ms"], bob.get(path)["status"]) == (0, "running")
    clock.shift(100)
    assert bob.get(path)["winner"] == "ann"


def test_it_closes_after_a_week_and_one_player_is_no_winner(clock, ann, bob, cat):
    path = make(ann, "async", seats=3)
    bob.post(f"{path}/join")
    clock.shift(WEEK - timedelta(seconds=10))
    mine = turn_a_card(ann, ann.post(f"{path}/play"))
    clock.shift(10)
    assert code(cat.post(f"{path}/play", 409)) == code(bob.post(f"{path}/play", 409)) == "closed"
    end = ann.get(path)
    assert (end["status"], end["winner"]) == ("finished", None)
    assert (column(end, "status"), column(end, "rank")) == (["expired", "waiting"], [1, None])
    assert ann.get(f"/games/{mine['id']}/replay")["elapsed_ms"] == 10_000


def test_a_seat_can_be_given_up_until_its_game_begins(ann, bob, cat):
    path = make(ann, "async")
    ann.post(f"{path}/play")
    assert bob.post(f"{path}/join")["status"] == "running"
    assert bob.post(f"{path}/leave")["status"] == "open"
    assert code(ann.post(f"{path}/leave", 409)) == "begun"
    cat.post(f"{path}/play")
    ann.post(f"{path}/start", 400)


def test_an_invitation_keeps_a_seat_until_it_is_answered(ann, bob, cat):
    path = make(ann, "async", opponent="BOB")
    assert code(cat.post(f"{path}/join", 409)) == "full"
    cat.post(f"{path}/decline", 404)
    assert [path_of(c) for c in bob.get("/me/challenges?invited=true")["entries"]] == [path]
    assert ann.get("/me/challenges?invited=true")["count"] == 0
    assert bob.post(f"{path}/join")["invited"] == []
    assert bob.get("/me/challenges?invited=true")["count"] == 0
    assert bob.get("/me/challenges")["count"] == 1


def test_declining_cancels_a_challenge_that_nobody_has_played(ann, bob):
    path = make(ann, "async", opponent="bob")
    for _ in range(2):
        end = bob.post(f"{path}/decline")
        assert (end["status"], end["cancellation"]) == ("cancelled", "declined")
    assert bob.get("/me/challenges")["count"] == 0
    assert [path_of(notice) for notice in ann.get("/me/inbox")["results"]] == [path]


def test_declining_lets_a_game_under_way_be_played_out(ann, bob, cat):
    path = make(ann, "async", opponent="bob")
    mine = ann.post(f"{path}/play")
    assert bob.post(f"{path}/decline")["deal"]["secret"] is None
    cat.post(f"{path}/join", 409)
    resign(ann, mine)
    assert ann.get(path)["status"] == "finished"


def test_my_challenges_are_paged_and_filtered(clock, ann, bob, django_assert_max_num_queries):
    paths = []
    for _ in range(4):
        paths.insert(0, make(ann, "async"))
        clock.shift(1)
    for caller in (ann, bob):
        resign(caller, caller.post(f"{paths[2]}/play"))
    with django_assert_max_num_queries(8):
        page = ann.get("/me/challenges?limit=3")
    assert ([path_of(c) for c in page["entries"]], page["count"]) == (paths[:3], 4)
    assert "offset=3" in page["next"]
    for query in ("status=finished", "rival=bob"):
        assert [path_of(c) for c in ann.get(f"/me/challenges?{query}")["entries"]] == [paths[2]]


def test_a_link_carries_a_win_that_a_guest_can_beat(clock, ann, visitor):
    won = slow_win(clock, ann, practice(ann))
    link = ann.post("/challenges", 201, game=won["id"])
    assert (link["mode"], link["seats"], link["ranked"]) == ("async", 50, False)
    assert (column(link, "game"), column(link, "assisted")) == ([won["id"]], [False])
    assert ann.post(f"{path_of(link)}/play")["id"] == won["id"]
    guest = Caller().as_guest()
    theirs = win(guest, guest.post(f"{path_of(link)}/play"))
    assert theirs["ranked"] is False
    assert column(visitor.get(path_of(link)), "player") == [guest.name, "ann"]
    visitor.get(f"/games/{theirs['id']}/replay")
    guest.register("dan")
    clock.shift(WEEK)
    assert visitor.get(path_of(link))["winner"] == "dan"


def test_each_friend_has_a_verdict_against_the_sender_at_once(clock, ann, bob, cat):
    path = path_of(ann.post("/challenges", 201, game=slow_win(clock, ann, practice(ann))["id"]))
    theirs = cat.post(f"{path}/play")
    assert column(ann.get(path), "verdict") == [None, None]
    resign(cat, theirs)
    assert news(ann) == ["You beat cat."]
    clock.shift(1)
    win(bob, bob.post(f"{path}/play"))
    link = ann.get(path)
    assert (link["decided"], column(link, "verdict")) == (None, ["won", None, "lost"])
    assert news(ann) == ["bob beat your result."]
    records = [ann.get(f"/players/ann/versus/{rival}") for rival in ("bob", "cat")]
    assert [(record["wins"], record["losses"]) for record in records] == [(0, 1), (1, 0)]


def test_the_sender_closes_the_link_and_a_game_under_way_is_played_out(clock, ann, bob, cat):
    path = path_of(ann.post("/challenges", 201, game=slow_win(clock, ann, practice(ann))["id"]))
    theirs = bob.post(f"{path}/play")
    bob.post(f"{path}/close", 403)
    assert ann.post(f"{path}/close")["status"] == "running"
    cat.post(f"{path}/play", 409)
    win(bob, theirs)
    assert ann.post(f"{path}/close")["winner"] == "bob"


def test_only_ones_own_ended_game_on_an_open_deal_can_be_carried(ann, bob):
    game = practice(ann)
    bob.post("/challenges", 404, game=game["id"])
    assert "game" in ann.post("/challenges", 400, game=game["id"])["error"]["fields"]
    sealed = resign(ann, ann.post(f"{make(ann, 'async')}/play"))
    assert code(ann.post("/challenges", 403, game=sealed["id"])) == "sealed"


def test_a_closed_contests_game_can_be_carried_and_stays_open(ann, bob):
    path = make(ann, "async")
    mine, _ = (resign(caller, caller.post(f"{path}/play")) for caller in (ann, bob))
    link = ann.post("/challenges", 201, game=mine["id"])
    assert bob.post(f"{path_of(link)}/play")["ranked"] is False
    assert link["deal"]["secret"] == bob.get(path)["deal"]["secret"] is not None


@pytest.mark.parametrize("terms", [{"undo": False}, {"time_limit": 5}])
def test_a_carried_game_must_have_kept_to_the_terms(clock, ann, terms):
    game = ann.move(practice(ann), "D", "U")
    clock.shift(6)
    refusal = ann.post("/challenges", 400, game=resign(ann, game)["id"], **terms)
    assert refusal["error"]["fields"].keys() == terms.keys()


@pytest.mark.parametrize("assisted", [False, True])
def test_a_links_preview_shows_the_time_the_moves_and_any_help(clock, ann, assisted):
    game = practice(ann)
    if assisted:
        ann.get(f"/games/{game['id']}/hint")
    won = slow_win(clock, ann, game)
    link = ann.post("/challenges", 201, game=won["id"])
    assert column(link, "assisted") == [assisted]
    minutes, seconds = divmod(won["move_count"] - 1, 60)
    feat = f"{minutes}:{seconds:02}.0 and {won['move_count']} moves{' (assisted)' * assisted}"
    title = f"ann won this 1-suit Spider deal: {feat}. Can you beat that?"
    page = Client().get(path_of(link)).content.decode()
    assert f'<meta property="og:title" content="{title}">' in page
    assert f'<meta property="og:url" content="{link["url"]}">' in page


def test_pages_of_unknown_challenges_are_not_found_and_names_stay_text(client, db):
    assert client.get("/challenges/0123456789abcdef").status_code == 404
    assert client.get("/challenges/0123456789abcdef/watch").status_code == 404
    assert b"<i>" not in client.get('/players/"><i>/versus/<i>').content
