import csv
import io
import json
from datetime import timedelta

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from server.accounts.services import accounts
from server.core import limits
from server.core.limits import RATES
from server.games.models import Contest, Game
from server.games.services import results
from server.games.tasks import expire_games
from server.operations.services.audit import Audit
from server.tournaments.models import Tournament, terms
from server.tournaments.services import organising
from tests.server.clubs.scenes import found_club
from tests.server.tournaments.scenes import (
    BREAK,
    organise,
    play_round,
    reminders,
    stage,
    start,
    totals,
)
from tests.support.api import PASSWORD, Caller, code
from tests.support.live import hear

TERMS = {"name": "Cup", "mode": "race", "suits": 1, "rounds": 2}
AFTER_ONE = [(1, "ann", 3), (2, "bob", 2), (3, "cat", 1)]
WITHOUT_ANN = [(1, "bob", 2), (2, "cat", 1)]


@pytest.fixture
def in_break(clock, host, ann, bob, cat):
    path = organise(host, ann, bob, cat)
    start(clock, path, host)
    play_round(clock, path, (ann, "won"), (bob, "turned"), (cat, "dealt"))
    assert totals(host, path) == AFTER_ONE
    return path


@pytest.mark.parametrize(
    ("field", "wrong"),
    [
        *(("rounds", {"rounds": count}) for count in (0, 31, "3")),
        ("break", {"break": 4}),
        ("name", {"name": "x" * 61}),
        *(
            ("starts_at", {"starts_at": time})
            for time in ("2031-03-11T19:00", "2031-03-10T11:00Z", "2033-01-01T00:00Z", "soon", 5)
        ),
        ("starts_at", {"starts_at": "9999-12-31T23:59-10:00"}),
        ("starts_at", {"weekly": True}),
        (
            "weekly",
            {"weekly": True, "starts_at": "2031-03-11T19:00Z", "mode": "async", "rounds": 8},
        ),
        ("time_zone", {"time_zone": "../etc"}),
        ("listed", {"listed": True, "club": "x" * 16}),
    ],
)
def test_wrong_terms_are_named(clock, ann, field, wrong):
    assert list(ann.post("/tournaments", 400, **TERMS | wrong)["error"]["fields"]) == [field]


def test_who_may_organise(ann, bob, monkeypatch):
    monkeypatch.setattr(terms, "MAX_UNFINISHED", 1)
    Caller().as_guest().post("/tournaments", 403, **TERMS)
    path = organise(ann, bob)
    assert code(ann.post("/tournaments", 409, **TERMS)) == "full"
    for action in ("schedule", "start", "pause", "resume", "end", "remove", "strike", "reinstate"):
        bob.post(f"{path}/{action}", 403, player="bob", round=1)
    assert code(ann.post(f"{path}/pause", 409)) == "not_started"
    assert ann.post(f"{path}/end")["status"] == "cancelled"
    assert reminders(bob) == ["“Cup” was cancelled."]
    assert code(ann.post(f"{path}/start", 409)) == "closed"
    organise(ann)
    assert [each["status"] for each in ann.get("/me/tournaments")["entries"]] == [
        "open",
        "cancelled",
    ]


def test_a_pause_holds_the_next_round_but_not_this_one(clock, host, ann):
    path = organise(host, ann)
    start(clock, path, host)
    assert host.post(f"{path}/pause")["paused"]
    play_round(clock, path, (ann, "dealt"))
    clock.shift(3600)
    assert ann.post(f"{path}/play", 202)["next_round_at"] is None
    host.post(f"{path}/resume")
    ann.post(f"{path}/play", 202)
    clock.shift(3)
    assert ann.post(f"{path}/play")["elapsed_ms"] == 0


def test_a_forgotten_tournament_ends_by_itself(clock, host, ann):
    unstarted, paused = organise(host), organise(host, ann, mode="async", window=7 * 86_400)
    for action in ("start", "pause"):
        host.post(f"{paused}/{action}")
    clock.shift(terms.UNSTARTED_LIFE)
    assert (host.get(paused)["status"], host.get(unstarted)["status"]) == ("running", "cancelled")
    clock.shift(timedelta(days=7, seconds=BREAK))
    assert host.get(paused)["status"] == "finished"


@pytest.mark.parametrize("how", ["banned", "deleted"])
def test_a_tournament_does_not_wait_for_an_organiser_who_has_gone(in_break, clock, host, ann, how):
    clubs = organise(host, club=found_club(ann, host)[-16:])
    unstarted = organise(host)
    weekly = organise(host, starts_at="2031-03-11T19:00Z", weekly=True, listed=True)
    host.post(f"{in_break}/pause")
    if how == "banned":
        accounts.set_banned(host.player, True)
    else:
        host.delete("/me", password=PASSWORD)
    assert ann.get(unstarted)["status"] == "cancelled"
    assert [ann.get(weekly)[field] for field in ("status", "listed", "weekly")] == [
        "open",
        False,
        False,
    ]
    ann.post(f"{clubs}/start")
    clock.shift(BREAK)
    ann.post(f"{in_break}/play")


def test_starting_one_week_after_another_has_limits(clock, host, monkeypatch, settings):
    monkeypatch.setattr(terms, "MAX_WITH_REPEATS", 3)
    path = organise(host, starts_at="2031-03-11T19:00Z", weekly=True, listed=True)
    for _ in range(3):
        following = host.post(f"{path}/start")["next"]
        path = f"/tournaments/{following}"
    assert (following, Tournament.objects.count()) == (None, 3)
    organising.unlist(Tournament.objects.earliest("starts_at"))
    assert host.get("/listings")["count"] == 0
    settings.RATE_LIMITS = True
    monkeypatch.setitem(RATES, "rounds", RATES["rounds"]._replace(requests=3))
    path = organise(host, starts_at="2031-03-11T19:00Z", weekly=True)
    host.post(f"{path}/start", 429)
    host.post("/tournaments", 429, **TERMS)


def test_a_clubs_tournament_counts_its_sockets(live, ann, settings, monkeypatch):
    path = organise(ann, club=found_club(ann)[-16:])
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "MAX_SOCKETS_A_PLAYER", 1)
    with live.socket(f"/ws{path}", ann) as first:
        hear(first)
        with pytest.raises(InvalidStatus, match="429"):
            live.socket(f"/ws{path}", ann)


def test_ending_early_counts_the_round_as_far_as_it_got(clock, host, ann, bob):
    path = organise(host, ann, bob)
    game, _ = start(clock, path, host, ann, bob)
    ann.move(game, "D")
    clock.shift(5)
    assert host.post(f"{path}/end") == host.post(f"{path}/end")
    assert stage(ann, path) == ("finished", 1, ["finished", "cancelled"])
    assert totals(ann, path) == [(1, "ann", 1), (2, "bob", 0)]
    assert list(Audit().faults()) == []


def test_everyone_sees_a_strike_which_can_be_taken_back(in_break, clock, host, ann, visitor):
    host.post(f"{in_break}/strike", player="ann", round=1, reason="Two tabs")
    [struck] = visitor.get(in_break)["rounds"][0]["struck"]
    assert (struck["player"], struck["by"], struck["reason"]) == ("ann", "organiser", "Two tabs")
    assert totals(visitor, in_break) == [*WITHOUT_ANN, (3, "ann", 0)]
    assert not ann.get(f"/games/{struck['game']}")["voided"]
    host.post(f"{in_break}/strike", 404, player="ann", round=2)
    clock.shift(BREAK)
    assert code(host.post(f"{in_break}/strike", 409, player="ann", round=2)) == "playing"
    host.post(f"{in_break}/reinstate", player="ann", round=1)
    assert totals(visitor, in_break) == AFTER_ONE


@pytest.mark.parametrize("how", ["removed", "banned"])
def test_a_player_who_is_put_out_holds_nobody_up(in_break, clock, host, ann, bob, cat, how):
    clock.shift(BREAK)
    play_round(clock, in_break, (bob, "unmoved"), (cat, "unmoved"))
    if how == "removed":
        assert host.post(f"{in_break}/remove", player="ann")["removed"][0]["player"] == "ann"
        ann.post(f"{in_break}/join", 403)
    else:
        accounts.set_banned(ann.player, True)
    assert (host.get(in_break)["status"], totals(host, in_break)) == ("finished", WITHOUT_ANN)


def test_a_held_or_voided_result_moves_the_points_live(live, in_break):
    win = Game.objects.get(status="won")
    with live.socket(f"/ws{in_break}") as socket:

        def first_round_when_led_by(name):
            heard = hear(socket, lambda m: m["tournament"]["standings"][0]["player"] == name)
            return heard["tournament"]["rounds"][0]

        results.hold(win)
        held = first_round_when_led_by("bob")["standings"][0]
        assert (held["player"], held["held"], held["points"]) == ("ann", True, 0)
        results.approve(win)
        first_round_when_led_by("ann")
        results.set_voided(win, True)
        assert first_round_when_led_by("bob")["struck"][0]["by"] == "operator"


def test_deleting_an_account_changes_nobodys_points(in_break, clock, host, ann, bob, cat):
    clock.shift(BREAK)
    play_round(clock, in_break, (bob, "unmoved"), (cat, "unmoved"))
    for leaving in (ann, host):
        leaving.delete("/me", password=PASSWORD)
    (_, name, points), *others = totals(bob, in_break)
    assert (name.split()[0], points, others) == ("Deleted", 3, AFTER_ONE[1:])
    assert (bob.get(in_break)["status"], bob.get(in_break)["organiser"]) == ("finished", None)
    assert list(Audit().faults()) == []


def test_names_stay_text_in_the_file(clock, host):
    players = [Caller().register(name) for name in ("007", "mar-1", "Zoë")]
    path = organise(host, *players)
    start(clock, path, host)
    play_round(clock, path, (players[0], "dealt"))
    text = Caller().send("GET", f"{path}/standings.csv").content.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text))) == [
        ["rank", "player", "points", "round 1"],
        ["1", "'007", "1.0", "1.0"],
        ["2", "'mar-1", "0.0", "0.0"],
        ["2", "Zoë", "0.0", "0.0"],
    ]


def test_the_export_and_the_profile_have_it(in_break, host, ann):
    [exported] = json.loads(ann.send("GET", "/me/export").content)["tournaments"]
    assert exported["standings"] == ann.get(in_break)["standings"]
    assert ann.get("/players/ann")["contests"] == []
    host.post(f"{in_break}/end")
    [shown] = ann.get("/players/ann")["contests"]
    assert shown["contest"] == {"kind": "tournament", "title": "Tournament", "url": in_break}


def test_a_clubs_tournament_is_its_members_alone(live, clock, ann, bob, cat, visitor, client):
    club = found_club(ann, bob)
    cat.post("/tournaments", 404, **TERMS, club=club[-16:])
    path = organise(bob, ann, bob, club=club[-16:], name="Private cup")
    assert [each["entrants"] for each in ann.get(f"{club}/tournaments")["entries"]] == [2]
    assert b"Private cup" not in client.get(path).content
    for outsider in (cat, visitor):
        for tail in ("", "/standings.csv", "/calendar.ics", "/qr.svg", "/rounds/1/signs"):
            assert outsider.get(path + tail, 404) == outsider.get(
                f"/tournaments/{'x' * 16}{tail}", 404
            )
        with pytest.raises(InvalidStatus):
            live.socket(f"/ws{path}", outsider)
    for action in ("join", "leave", "play", "start", "end"):
        cat.post(f"{path}/{action}", 404)
    start(clock, path, bob)
    play_round(clock, path, (ann, "dealt"))
    with live.socket(f"/ws{path}", bob) as socket:
        hear(socket)
        ann.post(f"{club}/remove", player="bob")
        with pytest.raises(ConnectionClosed):
            hear(socket, lambda message: message["tournament"]["round"] == 2)
    assert stage(ann, path)[2] == ["finished", "open"]
    assert (bob.get("/me/tournaments")["count"], reminders(bob)) == (0, [])
    assert ann.post(f"{path}/end")["organiser"]["player"] == "ann"
    assert ann.get("/players/ann")["contests"] == []


def test_an_owner_may_only_end_a_members_tournament(ann, bob, cat):
    path = organise(bob, club=found_club(ann, bob, cat)[-16:])
    ann.post(f"{path}/start", 403)
    cat.post(f"{path}/end", 403)
    assert ann.post(f"{path}/end")["status"] == "cancelled"


def test_deleting_a_club_closes_its_round_and_leaves_the_games(clock, ann):
    club = found_club(ann)
    path = organise(ann, ann, club=club[-16:])
    [game] = start(clock, path, ann, ann)
    ann.delete(club)
    expire_games()
    assert not Tournament.objects.exists()
    assert Contest.objects.get().is_closed
    assert ann.get(f"/games/{game['id']}")["status"] == "expired"
    assert list(Audit().faults()) == []
