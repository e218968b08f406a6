"""A lobby's host, what the host can do, and a room's rematches."""

from tests.server.challenges.scenes import (
    begin,
    column,
    make,
    news,
    outplay,
    pair,
    path_of,
    resign,
    stock,
)
from tests.support.api import Caller, code


def started(clock, path, host, *others):
    """A race that its host starts, and that everyone resigns."""
    for caller in others:
        caller.post(f"{path}/join")
    host.post(f"{path}/start")
    clock.shift(3)
    for caller in (host, *others):
        resign(caller, caller.post(f"{path}/play"))
    return path


def rematch(caller, path, expect=201):
    stock()
    return caller.post(f"{path}/rematch", expect)


def test_a_host_who_is_away_for_a_minute_hands_the_role_on_until_they_return(clock, ann, bob):
    path = make(ann, seats=5)
    clock.shift(59)
    assert bob.post(f"{path}/join")["host"] == ann.id
    bob.post(f"{path}/seats", 403, seats=4)
    clock.shift(1)
    assert bob.post(f"{path}/seats", seats=4)["host"] == bob.id
    assert ann.post(f"{path}/join")["host"] == ann.id


def test_the_new_host_starts_and_the_dropped_player_is_told(clock, ann, bob, cat):
    path = make(ann, seats=5)
    clock.shift(60)
    bob.post(f"{path}/join")
    started(clock, path, bob, cat)
    race = ann.get(path)
    assert ([each["player"] for each in race["dropped"]], race["seats"]) == (["ann"], 2)
    assert news(ann) == ["The race started without you, because you were away."]
    assert (ann.get("/me/challenges")["count"], bob.get("/me/inbox")["results"][0]["rivals"]) == (
        0,
        ["cat"],
    )


def test_the_host_changes_the_seats_but_never_below_those_taken(ann, bob, cat):
    path = make(ann, opponent="bob")
    assert ann.post(f"{path}/seats", seats=4)["seats"] == 4
    for caller in (ann, bob, cat):
        caller.post(f"{path}/play", 202)
    assert "3 are taken" in ann.post(f"{path}/seats", 400, seats=2)["error"]["message"]
    ann.post(f"{path}/seats", 400, seats=51)
    assert ann.post(f"{path}/seats", seats=3)["starts_at"]
    assert code(ann.post(f"{path}/seats", 409, seats=4)) == "begun"


def test_a_removed_player_is_told_and_stays_out_of_the_rematch_too(clock, ann, bob, cat):
    path = make(ann)
    cat.post(f"{path}/join")
    cat.post(f"{path}/remove", 403, player="ann")
    for nobody in ("ann", "bob"):
        ann.post(f"{path}/remove", 400, player=nobody)
    for _ in range(2):
        assert column(ann.post(f"{path}/remove", player="CAT"), "player") == ["ann"]
    assert news(cat) == ["The host removed you from the race."]
    cat.post(f"{path}/play", 403)
    outplay(clock, path, ann, bob)
    again = path_of(rematch(ann, path))
    ann.post(f"{again}/seats", seats=3)
    cat.post(f"{again}/join", 403)


def test_nobody_hosts_a_paired_race_in_that_way(ann, bob):
    path = pair(ann, bob)
    ann.post(f"{path}/remove", 403, player="bob")
    ann.post(f"{path}/seats", 403, seats=3)


def test_a_rematch_keeps_the_seats_and_the_host_and_lets_a_latecomer_in(clock, ann, bob, cat):
    path = started(clock, make(ann, seats=6), ann, bob)
    again = rematch(bob, path)
    assert (again["seats"], again["rated"], again["host"]) == (6, False, bob.id)
    assert news(ann, "invitations") == ["bob asks for a rematch."]
    cat.post(f"{path_of(again)}/join")
    room = ann.post(f"{path}/rematch")
    assert (room["host"], column(room, "player")) == (ann.id, ["ann", "bob", "cat"])
    assert rematch(cat, started(clock, path_of(again), ann, bob, cat))["seats"] == 6


def test_every_abandoned_rematch_leads_to_the_next(clock, ann, bob):
    path, abandoned = make(ann), []
    outplay(clock, path, ann, bob)
    for _ in range(2):
        abandoned.append(path_of(rematch(ann, path)))
        ann.post(f"{abandoned[-1]}/leave")
    Caller().register().post(f"{abandoned[0]}/rematch", 403)
    latest = rematch(bob, abandoned[0])
    assert {ann.get(each)["rematch"] for each in (path, *abandoned)} == {latest["id"]}
    assert ann.post(f"{abandoned[1]}/rematch")["id"] == latest["id"]
    begin(clock, path_of(latest), ann, bob)


def test_a_declined_invitation_names_who_declined(ann, bob):
    path = make(ann, "async", opponent="bob")
    assert news(bob, "invitations") == ["ann challenges you."]
    bob.post(f"{path}/decline")
    assert news(ann) == ["bob declined."]


def test_an_abandoned_rematch_keeps_its_latecomer_in_and_its_removed_player_out(
    clock, ann, bob, cat
):
    path = started(clock, make(ann, seats=4), ann, bob)
    again = path_of(rematch(ann, path))
    cat.post(f"{again}/join")
    ann.post(f"{again}/remove", player="bob")
    clock.shift(3600)
    assert ann.get(again)["status"] == "cancelled"
    rematch(bob, path, 403)
    latest = rematch(cat, again)
    assert [each["player"] for each in latest["invited"] + latest["removed"]] == ["ann", "bob"]


def test_a_player_who_missed_a_rematch_is_told_and_can_join_the_next(clock, ann, bob, cat):
    path = started(clock, make(ann, seats=4), ann, bob, cat)
    cat.post(f"{path}/seen", 204)
    missed = started(clock, path_of(rematch(ann, path)), ann, bob)
    assert news(cat) == ["The race started without you, because you were away."]
    latest = rematch(ann, missed)
    assert cat.post(f"{path}/rematch")["id"] == latest["id"]
