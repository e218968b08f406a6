"""Simultaneous requests about clubs and their tournaments. They matter most on PostgreSQL."""

from datetime import timedelta

import pytest
from django.utils import timezone

from server.challenges.models.terms import MAX_LISTED
from server.clubs.models import MAX_CLUBS_A_PLAYER
from server.tournaments.models import Tournament
from server.tournaments.models.terms import MAX_UNFINISHED
from server.tournaments.selectors.tournaments import playing_on
from server.tournaments.tasks import advance_tournaments
from tests.server.challenges.test_at_once import posting, statuses
from tests.server.clubs.scenes import admit, found_club
from tests.server.tournaments.scenes import organise
from tests.support.api import Caller
from tests.support.threads import at_once

pytestmark = pytest.mark.django_db(transaction=True)
TRIES = 8


def entered(caller):
    return [t for t in Tournament.objects.all() if playing_on(t).filter(player=caller.id).exists()]


def test_a_member_who_is_removed_while_joining_is_not_in_the_tournament(ann):
    club = found_club(ann)
    path = organise(ann, club=club[-16:], deals=0)
    for _ in range(TRIES):
        member = Caller().register()
        admit(club, ann, member)
        at_once(posting(member, f"{path}/join"), posting(ann, f"{club}/remove", player=member.name))
        member.get(club, 404)
        assert entered(member) == []


def test_a_member_who_is_removed_during_a_weekly_start_is_in_no_week(clock, ann):
    club = found_club(ann)
    start = (timezone.now() + timedelta(minutes=1)).isoformat()
    organise(ann, ann, club=club[-16:], deals=0, starts_at=start, weekly=True)
    for week in range(TRIES):
        member = Caller().register()
        admit(club, ann, member)
        member.post(f"/tournaments/{Tournament.objects.get(status='open').id}/join")
        clock.shift(timedelta(days=7) if week else timedelta(minutes=1))
        at_once(advance_tournaments, posting(ann, f"{club}/remove", player=member.name))
        member.get(club, 404)
        assert (entered(member), Tournament.objects.count()) == ([], week + 2)


@pytest.mark.parametrize(
    ("path", "body", "most"),
    [
        ("/clubs", {"name": "Club"}, MAX_CLUBS_A_PLAYER),
        ("/tournaments", {"name": "Cup", "mode": "race", "suits": 1, "rounds": 1}, MAX_UNFINISHED),
        ("/challenges", {"mode": "race", "suits": 1, "number": 1, "listed": True}, MAX_LISTED),
    ],
)
def test_one_more_is_made_when_there_is_room_for_one(ann, path, body, most):
    for _ in range(most - 1):
        ann.post(path, 201, **body)
    assert statuses(at_once(*[posting(ann, path, **body)] * 6))[201] == 1


def test_joining_does_not_pass_the_cap_on_clubs_either(ann, bob):
    for _ in range(MAX_CLUBS_A_PLAYER - 1):
        found_club(ann)
    clubs = [found_club(bob) for _ in range(6)]
    joins = [posting(ann, f"{club}/join", code=bob.get(club)["code"]) for club in clubs]
    assert statuses(at_once(*joins)) == {200: 1, 409: 5}
