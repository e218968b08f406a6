"""Says when a podium is to be looked at. Each kind of contest works its own out."""

from collections.abc import Iterator
from typing import Final

from django.db.models import Exists, OuterRef, Q, QuerySet

from server.accounts.models import Player
from server.core.database import writing
from server.games.models import Contest, Event
from server.games.services import events
from server.public_events.models import Happening

#: Where podiums have been told of. `server.hosting.reactions` fills this in.
FEEDS: Final[list[type[Happening]]] = []


def note_changed_result(event: Event) -> None:
    if event.contest:
        reconsider(Contest.objects.filter(id=event.contest.id))


def follow_update(player: Player) -> Iterator[None]:
    """A ban, its lifting and a guest's signing up each change which of their results count."""
    with writing():
        theirs = _in_feed(Contest.objects.filter(games__player=player))
        events.leave_to_sweep(Event.Kind.PODIUM_DUE, theirs.values_list("id", flat=True))
    yield from ()


def reconsider(contests: QuerySet[Contest]) -> None:
    """Call it in the transaction of a change to their results, or in one that follows it."""
    for contest in _in_feed(contests):
        events.record(Event.Kind.PODIUM_DUE, contest)


def _in_feed(contests: QuerySet[Contest]) -> QuerySet[Contest]:
    told = Q()
    for feed in FEEDS:
        told |= Q(Exists(feed._default_manager.filter(page=OuterRef("page"))))
    return contests.filter(told, status=Contest.Status.CLOSED).order_by("id")
