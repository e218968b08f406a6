from django.db import transaction

from server.accounts.services import accounts
from server.games.tasks import deliver_events
from server.public_events.models import PublicEvent
from server.public_events.services.publishing import publish
from server.tournaments.models import Tournament
from server.tournaments.services import organising
from tests.server.clubs.scenes import go_to, play_daily
from tests.server.tournaments.scenes import BREAK, organise, play_round, start
from tests.support.api import PASSWORD, Caller
from tests.support.games import publish_daily
from tests.support.threads import at_once


def podium(event, figure):
    return [(place["rank"], place["player"], place[figure]) for place in event["data"]["podium"]]


def test_a_daily_opens_and_closes_with_its_podium(clock, ann, bob, cat, visitor):
    publish_daily()
    first = visitor.get("/events")
    [opened] = first["entries"]
    assert (opened["type"], opened["data"]["closes_at"]) == ("daily.opened", "2031-03-11T01:00:00Z")
    last = Caller().register()
    for caller, how in ((ann, "won"), (bob, "turned"), (cat, "turned"), (last, "dealt")):
        play_daily(clock, caller, how)
    assert visitor.get(f"/events?after={first['cursor']}") == first | {"entries": []}
    go_to(clock, 3, 11)
    deliver_events()
    [closed] = visitor.get(f"/events?after={first['cursor']}")["entries"]
    assert (closed["type"], closed["data"]["date"]) == ("daily.closed", "2031-03-10")
    assert sorted(podium(closed, "elapsed_ms")) == [
        (1, "ann", 60_000),
        (2, "bob", None),
        (2, "cat", None),
    ]
    bob.delete("/me", password=PASSWORD)
    accounts.set_banned(cat.player, True)
    assert podium(visitor.get("/events")["entries"][1], "runs") == [(1, "ann", 8)]


def test_only_a_listed_tournament_is_told_of_and_a_reader_misses_none(clock, ann, bob, visitor):
    for listed in (False, True):
        path = organise(ann, ann, bob, listed=listed)
        start(clock, path, ann)
        for _ in range(2):
            play_round(clock, path, (ann, "dealt"), (bob, "turned"))
            clock.shift(BREAK)
    events, address = [], "/events?limit=2"
    while address:
        page = visitor.get(address)
        events += page["entries"]
        address = page["next"] and page["next"].partition("/api/v1")[2]
    assert [(event["type"], event["data"]["round"]) for event in events] == [
        *(("round.opened", 1), ("round.closed", 1), ("round.opened", 2), ("round.closed", 2)),
        ("tournament.finished", None),
    ]
    assert podium(events[3], "points") == [(1, "bob", 2), (2, "ann", 1)]
    assert podium(events[4], "points") == [(1, "bob", 4), (2, "ann", 2)]
    assert visitor.get("/events?after=now") == {
        "entries": [],
        "cursor": page["cursor"],
        "next": None,
    }
    visitor.get("/events?after=soon", 400)
    organising.unlist(Tournament.objects.get(listed=True))
    assert visitor.get("/events")["entries"] == []


def an_event():
    return PublicEvent(kind="daily.opened", page="/daily", suits=1)


def test_a_cursor_still_works_after_a_restore_or_a_step_of_the_clock(clock, visitor):
    with transaction.atomic():
        publish(an_event())
        cursor = visitor.get("/events")["cursor"]
        transaction.set_rollback(True)
    for step in (1, -3600):
        clock.shift(step)
        publish(an_event())
    assert len(visitor.get(f"/events?after={cursor}")["entries"]) == 2


def test_events_of_one_moment_each_get_their_own_place(transactional_db, clock):
    at_once(*[lambda: publish(an_event())] * 6)
    assert PublicEvent.objects.count() == 6
