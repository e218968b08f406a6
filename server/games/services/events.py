"""Records events, and gives each to its reactions exactly once.

An event is delivered as soon as its transaction has committed, so a caller's next request sees
what follows from it. If that fails, or the process dies first, a sweep delivers it.
"""

import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Final

from django import db
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from server.core.database import afterwards, writing
from server.games.models import Contest, Event, Game

logger = logging.getLogger(__name__)

RETRY_AFTER: Final = timedelta(seconds=60)
EVENTS_AT_ONCE: Final = 200
#: Of games that end together, this many are delivered at once. More wait for `LEFT_FOR`.
DELIVERED_AT_ONCE: Final = 20
LEFT_FOR: Final = timedelta(seconds=1)

#: `server.hosting.reactions` fills this in.
REACTIONS: Final[dict[str, list[Callable[[Event], None]]]] = {}


class NotYet(Exception):
    """A reaction raises it to have the event given to them all again, at the next sweep."""


def record(kind: Event.Kind, contest: Contest | None, game: Game | None = None) -> None:
    """Call it in the change's `writing` block."""
    afterwards(partial(_deliver, Event.objects.create(kind=kind, contest=contest, game=game)))


def record_each(kind: Event.Kind, games: Sequence[Game]) -> None:
    """More than a few are left to the sweep, so that a large contest is quick to close."""
    if len(games) <= DELIVERED_AT_ONCE:
        for game in games:
            record(kind, game.contest, game)
    else:
        due_at = timezone.now() + LEFT_FOR
        Event.objects.bulk_create(
            Event(kind=kind, contest=game.contest, game=game, due_at=due_at) for game in games
        )


def leave_to_sweep(kind: Event.Kind, contest_ids: Iterable[int]) -> None:
    """One event for each contest. Call it in a `writing` block."""
    Event.objects.bulk_create(Event(kind=kind, contest_id=id) for id in contest_ids)


def deliver_due(events: QuerySet[Event]) -> None:
    due = events.filter(due_at__lte=timezone.now()).select_related("contest", "game__deal")
    for event in due.order_by("due_at", "id")[:EVENTS_AT_ONCE]:
        _deliver(event)


def _deliver(event: Event) -> None:
    """It never raises, since the change itself has been made whatever happens here."""
    waiting = Event.objects.filter(id=event.id, due_at__isnull=False)
    with suppress(db.OperationalError, db.InterfaceError):  # the event stays due
        try:
            with writing():
                for react in REACTIONS[event.kind]:
                    react(event)
                if not waiting.update(due_at=None):  # another process was quicker
                    transaction.set_rollback(True)
        except (db.OperationalError, db.InterfaceError):
            raise
        except NotYet:
            with writing():
                waiting.update(due_at=timezone.now())
        except Exception:
            logger.exception("A %s event could not be delivered; it will be retried", event.kind)
            with writing():
                waiting.update(due_at=timezone.now() + RETRY_AFTER)
