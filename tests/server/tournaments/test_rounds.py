"""A tournament's course, by the clock and by its players."""

from datetime import timedelta

import pytest
from django.utils import timezone

import spider
from server.api.times import iso
from server.fairplay.models import Screening
from server.games.models import Contest
from server.games.services import contests, events
from server.games.tasks import deliver_events
from server.hosting.due import tasks_with_work
from server.operations.services.audit import Audit
from server.tournaments.models import Round, Tournament, terms
from server.tournaments.tasks import advance_tournaments
from tests.server.challenges.scenes import resign, stock
from tests.server.tournaments.scenes import (
    BREAK,
    organise,
    play_round,
    reminders,
    stage,
    start,
    totals,
)
from tests.support.api import Caller, code
from tests.support.live import hear
from tests.support.threads import at_once


def in_seconds(seconds):
    return iso(timezone.now() + timedelta(seconds=seconds))


def test_an_evening_from_lobby_to_result(clock, ann, bob, cat, visitor):
    path = organise(cat, ann, bob)
    lobby = visitor.get(path)
    assert stage(visitor, path) == ("open", 1, ["open", "open"])
    assert [each["deal"] for each in lobby["rounds"]] == [None, None]
    assert totals(visitor, path) == [(1, "ann", 0), (1, "bob", 0)]
    ann.post(f"{path}/start", 403)
    counting = cat.post(f"{path}/start")
    assert (counting["status"], counting["next_round_at"]) == ("running", in_seconds(3))
    clock.shift(2.9)
    ann.post(f"{path}/play", 202)
    clock.shift(1.1)
    first, second = ann.post(f"{path}/play"), bob.post(f"{path}/play")
    assert first["position"] == second["position"]
    assert (first["elapsed_ms"], first["ranked"]) == (1000, True)
    assert first["deal"] == counting["rounds"][0]["deal"]
    cat.post(f"{path}/play", 202)

    play_round(clock, path, (ann, "won"), (bob, "dealt"))
    assert stage(visitor, path) == ("running", 2, ["finished", "open"])
    deal = visitor.get(path)["rounds"][0]["deal"]
    assert spider.commitment(1, deal["secret"]) == first["deal"]["commitment"]
    clock.shift(BREAK - 0.1)
    ann.post(f"{path}/play", 202)
    clock.shift(0.1)
    play_round(clock, path, (ann, "dealt"), (bob, "dealt"))
    assert stage(visitor, path) == ("finished", 2, ["finished", "finished"])
    assert totals(visitor, path) == [(1, "ann", 3.5), (2, "bob", 2.5)]
    assert [each["by_round"] for each in visitor.get(path)["standings"]] == [[2, 1.5], [1, 1.5]]
    assert Contest.objects.values("deal").distinct().count() == 2
    assert ann.post(f"{path}/play", 202)["status"] == "finished"
    assert code(cat.post(f"{path}/join", 409)) == "closed"


def test_the_sweep_alone_runs_a_scheduled_tournament_and_rests_between(clock, ann, bob):
    organise(ann, bob, starts_at=in_seconds(60), time_limit=20)
    task, begun = advance_tournaments.name, []
    for _ in range(130):
        clock.shift(1)
        if task in tasks_with_work():
            advance_tournaments()
            begun.append(Round.objects.count())
    assert begun == [0, 1, 1, 1, 1, 2, 2]
    assert Tournament.objects.get().status == "finished"


def test_a_latecomer_enters_at_the_next_round(clock, ann, bob, cat):
    path = organise(ann, ann)
    start(clock, path, ann, ann)
    bob.post(f"{path}/join")
    bob.post(f"{path}/play", 202)
    play_round(clock, path, (ann, "dealt"))
    clock.shift(BREAK)
    assert code(cat.post(f"{path}/join", 409)) == "closed"
    play_round(clock, path, (ann, "unmoved"), (bob, "dealt"))
    assert [each["by_round"] for each in ann.get(path)["standings"]] == [[1, 0], [None, 1]]


def test_a_round_closes_once_all_who_are_left_are_idle(clock, ann, bob):
    path = organise(ann, ann, bob)
    anns, bobs = start(clock, path, ann, ann, bob)
    clock.shift(100)
    ann.move(anns, "D")
    clock.shift(119)
    assert stage(ann, path)[2] == ["running", "open"]
    assert bob.get(f"/games/{bobs['id']}")["status"] == "playing"
    clock.shift(1)
    entries = ann.get(path)["rounds"][0]["standings"]
    assert [(each["status"], each["elapsed_ms"]) for each in entries] == [("expired", 220_000)] * 2
    assert totals(ann, path) == [(1, "ann", 1), (2, "bob", 0)]


def test_one_who_walked_away_holds_nobody_up(clock, ann, bob):
    path = organise(ann, ann, bob)
    anns, _ = start(clock, path, ann, ann, bob)
    for _ in range(2):
        clock.shift(100)
        anns = ann.move(anns, "D")
        assert stage(ann, path)[2] == ["running", "open"]
    resign(ann, anns)
    assert stage(ann, path)[2] == ["finished", "open"]


def test_no_move_gets_into_a_round_that_is_being_closed_in_batches(clock, ann, monkeypatch):
    monkeypatch.setattr(contests, "EXPIRED_AT_ONCE", 1)
    players = [Caller().as_guest() for _ in range(4)]
    path = organise(ann, *players)
    games = start(clock, path, ann, *players)
    contests.cut_short(Contest.objects.get())
    assert code(players[-1].move(games[-1], "D", expect=409)) == "game_over"
    assert stage(ann, path)[2] == ["finished", "open"]


def test_a_large_round_closes_first_and_is_followed_up_after(clock, ann, monkeypatch, settings):
    settings.FAIR_PLAY = True
    monkeypatch.setattr(events, "DELIVERED_AT_ONCE", 2)
    players = [Caller().register() for _ in range(3)]
    path = organise(ann, *players, time_limit=5)
    for player, game in zip(players, start(clock, path, ann, *players), strict=True):
        player.move(game, "D")
    clock.shift(5)
    assert [points for _, _, points in totals(ann, path)] == [2, 2, 2]
    assert (Screening.objects.count(), list(Audit().faults())) == (0, [])
    clock.shift(1)
    deliver_events()
    assert Screening.objects.count() == 3


def test_an_empty_pool_delays_a_round_and_says_so(clock, ann):
    path = organise(ann, ann, deals=1)
    start(clock, path, ann)
    play_round(clock, path, (ann, "dealt"))
    clock.shift(BREAK + 2)
    delayed = ann.post(f"{path}/play", 202)
    assert (delayed["delay"], delayed["next_round_at"]) == ("deal", None)
    stock()
    clock.shift(1)
    counting = ann.get(path)
    assert (counting["delay"], counting["next_round_at"]) == (None, in_seconds(3))
    clock.shift(3)
    assert ann.post(f"{path}/play")["elapsed_ms"] == 0


def test_a_break_that_an_outage_outlasted_costs_nobody_any_time(clock, ann):
    path = organise(ann, ann)
    start(clock, path, ann)
    play_round(clock, path, (ann, "dealt"))
    clock.shift(3600)
    assert ann.post(f"{path}/play", 202)["next_round_at"] == in_seconds(3)


def test_a_race_waits_an_hour_for_its_first_player(clock, ann, bob):
    joined, deserted = organise(ann), organise(ann)
    for path in (joined, deserted):
        start(clock, path, ann)
        assert ann.get(path)["delay"] == "players"
    assert bob.post(f"{joined}/join")["next_round_at"] == in_seconds(3)
    clock.shift(3600)
    assert stage(ann, deserted) == ("cancelled", 1, ["cancelled", "cancelled"])


def test_async_rounds_run_their_windows_with_reminders(clock, ann, bob):
    path = organise(ann, ann, mode="async", time_limit=600, **{"break": None})
    first = ann.post(f"{path}/start")["rounds"][0]
    assert first["closes_at"] == in_seconds(86_400)
    assert reminders(ann) == ["“Cup” has opened round 1 of 2."]
    clock.shift(3600)
    bob.post(f"{path}/play", 202)
    bob.post(f"{path}/join")
    game = bob.post(f"{path}/play")
    assert (game["elapsed_ms"], game["deadline"]) == (0, in_seconds(600))
    play_round(clock, path, (bob, "dealt"))
    clock.shift(17 * 3600)
    assert (reminders(ann), reminders(bob)) == (["“Cup” closes round 1 of 2 soon."], [])
    play_round(clock, path, (ann, "turned"))
    assert stage(ann, path)[2] == ["running", "open"]
    assert ann.get(path)["rounds"][0]["deal"]["secret"] is None
    clock.shift(6 * 3600 + 1)
    second = ann.get(path)["rounds"][1]
    assert (second["status"], second["closes_at"]) == ("running", in_seconds(86_399))
    assert reminders(bob) == ["“Cup” has opened round 2 of 2."]
    clock.shift(86_400)
    advance_tournaments()
    assert reminders(bob) == ["“Cup” has finished."]
    bob.post(f"{path}/seen", 204)
    assert (reminders(bob), totals(bob, path)) == ([], [(1, "ann", 2), (2, "bob", 1)])


def test_leaving_resigns_the_game_and_keeps_the_points(clock, ann, bob, cat):
    path = organise(ann, ann, bob, cat)
    cat.post(f"{path}/leave")
    _, bobs = start(clock, path, ann, ann, bob)
    bob.move(bobs, "D")
    assert [each["entered"] for each in bob.post(f"{path}/leave")["standings"]] == [False, True]
    play_round(clock, path, (ann, "unmoved"))
    clock.shift(BREAK)
    bob.post(f"{path}/play", 202)
    assert totals(ann, path) == [(1, "bob", 1), (2, "ann", 0)]


def test_who_may_enter(ann, bob, cat, monkeypatch):
    monkeypatch.setattr(terms, "MAX_ENTRANTS", 2)
    monkeypatch.setattr(terms, "MAX_EVER_ENTERED", 3)
    bot, guest = Caller().register(bot=True), Caller().as_guest()
    for_bots, path = organise(ann, bot, league="bots"), organise(ann, guest, bob, bob)
    bob.post(f"{for_bots}/join", 403)
    bot.post(f"{path}/join", 403)
    assert "at most 2 entrants" in cat.post(f"{path}/join", 409)["error"]["message"]
    ann.post(f"{path}/remove", player="bob")
    cat.post(f"{path}/join")
    ann.post(f"{path}/remove", player="cat")
    assert "at most 3 entrants" in ann.post(f"{path}/join", 409)["error"]["message"]


@pytest.mark.parametrize(("detail", "shown", "totalled"), [("round", 7, 7), ("brief", 5, 0)])
def test_less_detail_is_a_part_of_the_whole(clock, ann, detail, shown, totalled):
    players = [Caller().as_guest() for _ in range(7)]
    path = organise(ann, *players)
    start(clock, path, ann)
    play_round(clock, path, *((player, "dealt") for player in players))
    clock.shift(BREAK)
    play_round(clock, path, (players[3], "turned"))
    whole, part = ann.get(path), ann.get(f"{path}?detail={detail}")
    latest = whole["rounds"][1]["standings"]
    assert [each["standings"] for each in part["rounds"]] == [[], latest[:shown]]
    assert part["standings"] == whole["standings"][:totalled]
    assert part["places"] == ({} if totalled else {e["player_id"]: e["rank"] for e in latest})


def test_the_socket_follows_every_step(live, clock, ann, bob):
    path = organise(ann, rounds=1)
    with live.socket(f"/ws{path}") as socket:

        def hear_that(holds):
            return hear(socket, lambda message: holds(message["tournament"]))

        assert hear(socket) == {"type": "tournament", "tournament": ann.get(path)}
        bob.post(f"{path}/join")
        hear_that(lambda now: now["standings"])
        [game] = start(clock, path, ann, bob)
        game = bob.move(game, "D")
        hear_that(lambda now: now["standings"][0]["points"] == 1)
        resign(bob, game)
        assert hear_that(lambda now: now["status"] == "finished")["tournament"] == ann.get(path)


def test_a_round_that_everyone_asks_for_at_once_begins_once(transactional_db, clock, ann):
    players = [Caller().as_guest() for _ in range(4)]
    path = organise(ann, *players, deals=5)
    start(clock, path, ann)
    calls = [lambda each=each: each.post(f"{path}/play") for each in players]
    games = at_once(*calls, advance_tournaments)[:-1]
    at_once(*(lambda p=p, g=g: resign(p, g) for p, g in zip(players, games, strict=True)))
    clock.shift(BREAK)
    at_once(*calls, advance_tournaments)
    assert [contest.games.count() for contest in Contest.objects.all()] == [4, 4]
