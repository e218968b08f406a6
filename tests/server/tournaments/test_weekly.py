"""Weekly repeats."""

from datetime import datetime

import pytest

from server.tournaments.models import terms
from server.tournaments.tasks import advance_tournaments
from tests.server.tournaments.scenes import (
    organise,
    play_round,
    reminders,
    start,
)
from tests.support.api import code


def weeks_of(clock, caller, path, entering=True):
    """Yields each start of a weekly tournament, and lets it come."""
    while True:
        if entering:
            caller.post(f"{path}/join")
        starts_at = caller.get(path)["starts_at"]
        yield starts_at
        clock.move_to(datetime.fromisoformat(starts_at))
        advance_tournaments()
        if (following := caller.get(path)["next"]) is None:
            return
        path = f"/tournaments/{following}"


@pytest.mark.parametrize(
    ("zone", "starts"),
    [
        ("Europe/Paris", ["03-18T18:00", "03-25T18:00", "04-01T17:00", "04-08T17:00"]),
        ("Australia/Sydney", ["03-25T08:00", "04-01T08:00", "04-08T09:00"]),
        # There is no 02:30 on March 30.
        ("Europe/Paris", ["03-23T01:30", "03-30T01:30", "04-06T00:30"]),
    ],
)
def test_a_weekly_tournament_keeps_its_local_time(clock, host, zone, starts):
    expected = [f"2031-{start}:00Z" for start in starts]
    path = organise(host, starts_at=expected[0], weekly=True, time_zone=zone, rounds=1, deals=4)
    weeks = weeks_of(clock, host, path)
    assert [next(weeks) for _ in expected] == expected


def test_a_weekly_tournament_that_nobody_enters_stops(clock, host):
    path = organise(host, starts_at="2031-03-11T19:00Z", weekly=True)
    assert len(list(weeks_of(clock, host, path, entering=False))) == terms.EMPTY_WEEKS + 1


def test_starting_early_keeps_next_week_and_keeps_its_link_off_profiles(clock, host, ann, client):
    path = organise(host, ann, rounds=1)
    host.post(f"{path}/schedule", starts_at="2031-03-10T13:00+00:00", weekly=True)
    assert reminders(ann) == ["“Cup” has a new time."]
    ann.post(f"{path}/seen", 204)
    assert reminders(ann) == ["“Cup” starts soon."]
    start(clock, path, host)
    assert code(host.post(f"{path}/schedule", 409)) == "begun"
    play_round(clock, path, (ann, "dealt"))
    following = f"/tournaments/{host.get(path)['next']}"
    assert client.get(f"{path}/latest")["Location"] == following
    assert host.get(following)["starts_at"] == "2031-03-17T13:00:00Z"
    assert ann.get("/players/ann")["contests"] == []
    assert host.post(f"{following}/end")["next"] is None
    assert len(ann.get("/players/ann")["contests"]) == 1
