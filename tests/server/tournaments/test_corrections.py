"""An organiser puts things right, and the entrants hear of it."""

import pytest

from server.tournaments.models import Notice, Tournament, terms
from server.tournaments.services import organising
from tests.server.challenges.scenes import stock
from tests.server.clubs.scenes import found_club
from tests.server.tournaments.scenes import (
    correct,
    let_it_start,
    organise,
    play_round,
    reminders,
    start,
    totals,
)
from tests.support.api import PASSWORD, code

THURSDAYS = {"starts_at": "2031-03-13T19:00Z", "weekly": True, "time_zone": "Europe/London"}


def test_terms_are_corrected_in_place_and_later_weeks_follow(clock, host, ann):
    path = organise(host, ann, host, **THURSDAYS)
    changed = correct(host, path, name="Shield", rounds=3, suits=2, undo=False, listed=True)
    assert changed["url"].endswith(path)
    assert [each["player"] for each in changed["standings"]] == ["ann", "host"]
    assert (reminders(ann), reminders(host)) == (["“Shield” has new terms."], [])
    correct(host, path, starts_at="2031-03-11T19:00Z")
    assert reminders(ann) == ["“Shield” has a new time and new terms."]
    ann.post(f"{path}/seen", 204)
    correct(host, path, name="Shield", starts_at="2031-03-11T19:00Z")
    assert reminders(ann) == []
    following = host.get(let_it_start(clock, host, path))
    kept = ("name", "round_count", "suits", "undo", "listed", "break", "time_zone", "starts_at")
    assert [following[name] for name in kept] == [
        *("Shield", 3, 2, False, True, 10, "Europe/London", "2031-03-18T19:00:00Z")
    ]
    assert f"/tournaments/{following['previous']}" == path
    assert code(correct(host, path, 409, name="Late")) == "begun"


def test_a_new_mode_brings_its_own_times_and_null_is_the_default(host):
    def times(**terms):
        changed = correct(host, path, **terms)
        return changed["time_limit"], changed["break"], changed["window"]

    path = organise(host, time_limit=600)
    assert times(window=99) == (600, 10, None)
    assert times(mode="async") == (None, 0, terms.WINDOW)
    assert times(time_limit=300, window=3600) == (300, 0, 3600)
    assert times(time_limit=None) == (None, 0, 3600)
    assert times(mode="race", time_limit=900) == (900, terms.RACE_BREAK, None)


@pytest.mark.parametrize(
    "wrong",
    [
        {"league": "bots"},
        {"club": "Zk3P0aVt8LqB2xNc"},
        {"rounds": 0},
        {"name": None},
        {"starts_at": None},
        {"mode": "async", "rounds": 8},
    ],
    ids=str,
)
def test_a_wrong_correction_changes_nothing(clock, host, ann, wrong):
    path = organise(host, ann, **THURSDAYS)
    before = host.get(path)
    assert code(correct(host, path, 400, **{"name": "Other"} | wrong)) == "invalid"
    correct(ann, path, 403, name="Other")
    assert (host.get(path), reminders(ann)) == (before, [])


def test_a_deal_set_aside_does_not_outlive_its_suit_count(clock, host, ann):
    path = organise(host, ann, starts_at="2031-03-10T12:00:02Z")
    assert host.get(path)["rounds"][0]["deal"]["suits"] == 1
    stock(2)
    correct(host, path, suits=2)
    clock.shift(2)
    assert ann.post(f"{path}/play")["deal"]["suits"] == 2


@pytest.mark.parametrize(
    ("moved_to", "once", "later"),
    [
        ("03-21T19:00", True, ["03-27T19:00", "04-03T18:00"]),
        ("03-19T19:00", True, ["03-27T19:00", "04-03T18:00"]),
        ("03-28T19:00", True, ["04-03T18:00", "04-10T18:00"]),
        ("03-21T19:00", False, ["03-28T19:00", "04-04T18:00"]),
        ("03-20T19:00", False, ["03-27T19:00", "04-03T18:00"]),
    ],
)
def test_one_week_moves_or_all_later_ones(clock, host, moved_to, once, later):
    path = let_it_start(clock, host, organise(host, **THURSDAYS))
    moved = host.post(f"{path}/schedule", starts_at=f"2031-{moved_to}Z", weekly=True, once=once)
    assert moved["time_zone"] == "Europe/London"
    assert moved["moved_from"] == ("2031-03-20T19:00:00Z" if once else None)
    correct(host, path, name="Still moved", time_zone="Europe/Dublin")
    for expected in later:
        path = let_it_start(clock, host, path)
        assert host.get(path)["starts_at"] == f"2031-{expected}:00Z"


def test_moving_one_week_cannot_end_the_series_or_change_its_zone(clock, host):
    path, friday = organise(host, **THURSDAYS), {"starts_at": "2031-03-14T19:00Z", "once": True}
    for more in ({"weekly": False}, {"time_zone": "America/New_York"}, {"starts_at": None}):
        host.post(f"{path}/schedule", 400, **friday | more)
    assert host.post(f"{path}/schedule", **friday)["weekly"]


def test_a_removal_lasts_through_later_weeks_until_it_is_lifted(clock, host, ann, bob, cat):
    first = organise(host, ann, bob, cat, rounds=2, deals=6, **THURSDAYS)
    host.post(f"{first}/remove", player="cat")
    start(clock, first, host)
    play_round(clock, first, (ann, "dealt"), (bob, "dealt"))
    second = f"/tournaments/{host.get(first)['next']}"
    bob.post(f"{second}/join")
    host.post(f"{first}/remove", player="bob")
    assert reminders(bob) == ["The organiser has removed you from “Cup”."]
    assert [each["player"] for each in ann.get(second)["removed"]] == ["cat", "bob"]
    for player in (bob, cat):
        player.post(f"{second}/join", 403)
    ann.post(f"{first}/readmit", 403, player="bob")
    host.post(f"{first}/readmit", player="bob")
    assert totals(host, first) == [(1, "ann", 1.5), (1, "bob", 1.5)]
    assert totals(host, second) == [(1, "bob", 0)]
    third = let_it_start(clock, host, second)
    cat.post(f"{third}/join", 403)
    assert host.post(f"{third}/readmit", player="cat")["standings"] == []
    assert "You may play in “Cup” again." in reminders(cat)
    cat.post(f"{third}/join")


@pytest.mark.parametrize("how", ["leaves the club", "is deleted"])
def test_readmitting_does_not_enter_someone_who_has_gone(clock, host, ann, bob, how):
    club = found_club(host, ann, bob)
    path = organise(host, ann, bob, club=club.rpartition("/")[2])
    start(clock, path, host)
    play_round(clock, path, (bob, "dealt"))
    host.post(f"{path}/remove", player="bob")
    if how == "is deleted":
        bob.delete("/me", password=PASSWORD)
    else:
        bob.post(f"{club}/leave", 204)
    back = host.post(f"{path}/readmit", player=host.get(path)["removed"][0]["player"])
    assert {each["player"] for each in back["standings"] if each["entered"]} == {"ann"}
    assert not Notice.objects.filter(player=bob.id).exists()


def test_readmitting_leaves_a_finished_week_as_it_ended(clock, host, ann, bob):
    first = organise(host, ann, bob, rounds=1, **THURSDAYS)
    start(clock, first, host)
    play_round(clock, first, (bob, "dealt"))
    host.post(f"{first}/remove", player="bob")
    play_round(clock, first, (ann, "dealt"))
    ended = host.post(f"{first}/readmit", player="bob")
    assert totals(host, first) == [(1, "ann", 1)]
    assert reminders(bob) == ["You may play in “Cup” again."]
    bob.post(f"/tournaments/{ended['next']}/join")


def test_a_moderators_name_and_unlisting_stand(clock, host):
    path = organise(host, listed=True, **THURSDAYS)
    organising.unlist(Tournament.objects.get())
    organising.impose_name(Tournament.objects.get(), "Tame")
    path = let_it_start(clock, host, path)
    for back in ({"name": "Cup"}, {"listed": True}):
        correct(host, path, 403, **back)
    assert correct(host, path, name="Tame", listed=False, rounds=3)["round_count"] == 3


def test_readmitting_keeps_to_the_limit(host, ann, bob, monkeypatch):
    monkeypatch.setattr(terms, "MAX_ENTRANTS", 1)
    path = organise(host, ann)
    host.post(f"{path}/remove", player="ann")
    bob.post(f"{path}/join")
    assert code(host.post(f"{path}/readmit", 409, player="ann")) == "full"


def test_entrants_hear_that_their_club_was_deleted(host, ann, bob):
    club = found_club(host, ann, bob)
    path = organise(host, ann, club=club.rpartition("/")[2])
    host.delete(club)
    assert reminders(ann) == ["“Cup” was called off, because its club was deleted."]
    assert reminders(bob) == []
    assert len(ann.get("/me/export")["tournament_notices"]) == 1
    ann.post(f"{path}/seen", 204)
    assert reminders(ann) == []


def test_a_clubs_tournament_link_leads_through_joining_only_with_the_code(host, ann, client):
    club = host.get(found_club(host))
    path = organise(host, club=club["id"])
    link = host.get(path)["invitation"]
    assert link.endswith(f"{path}?code={club['code']}")
    onwards = f"/clubs/{club['id']}?code={club['code']}&next={path.replace('/', '%2F')}"
    assert client.get(f"{path}?code={club['code']}").url == onwards
    assert client.get(f"{path}/latest?code=x").url == f"{path}?code=x"
    for query in ("", "?code=", "?code=wrong", "?code=é"):
        assert club["id"] not in client.get(path + query).text
    client.force_login(host.player)
    assert client.get(f"{path}?code={club['code']}").status_code == 200
    assert club["code"] not in str(host.get("/me/export"))
