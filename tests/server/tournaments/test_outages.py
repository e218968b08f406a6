"""Time when the server was down is never idleness."""

import pytest

from server.games.models.uptime import PULSE_EVERY
from server.games.services import uptime
from server.games.tasks import expire_games
from server.tournaments.tasks import advance_tournaments
from tests.server.tournaments.scenes import organise, start


def run_for(clock, seconds):
    for _ in range(seconds // PULSE_EVERY.seconds):
        clock.shift(PULSE_EVERY)
        uptime.pulse()
        advance_tournaments()
        expire_games()


def status(caller, game):
    return caller.get(f"/games/{game['id']}")["status"]


@pytest.mark.parametrize("worker_stays_up", [True, False])
@pytest.mark.parametrize(("idle_before", "left"), [(0, 120), (60, 60), (115, 30)])
def test_a_round_is_idle_only_while_the_server_is_up(
    clock, host, ann, worker_stays_up, idle_before, left
):
    [game] = start(clock, organise(host, ann), host, ann)
    uptime.pulse()
    run_for(clock, idle_before)
    clock.shift(130)
    if worker_stays_up:
        advance_tournaments()
        expire_games()
    uptime.pulse(returning=True)
    run_for(clock, left - 5)
    assert status(ann, game) == "playing"
    run_for(clock, 10)
    assert status(ann, game) == "expired"


def test_an_outage_does_not_move_the_time_limit(clock, host, ann):
    [game] = start(clock, organise(host, ann, time_limit=100), host, ann)
    uptime.pulse()
    clock.shift(130)
    uptime.pulse(returning=True)
    assert status(ann, game) == "expired"


def test_a_tournament_is_not_cancelled_for_want_of_players_who_could_not_join(clock, host, ann):
    path = organise(host)
    host.post(f"{path}/start")
    uptime.pulse()
    clock.shift(2 * 3600)
    uptime.pulse(returning=True)
    advance_tournaments()
    assert ann.post(f"{path}/join")["status"] == "running"
