"""Removes what nobody will come back for."""

import logging
import time
from datetime import datetime, timedelta
from typing import Final

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import Count, Exists, Min, OuterRef, Q, QuerySet
from django.utils import timezone

from server.accounts.models import Player, RetiredName
from server.accounts.services import follow_ups
from server.accounts.services.accounts import close_account
from server.core.database import writing
from server.games.models import Game
from server.games.selectors.moves import in_batches
from server.games.selectors.uptime import uptime_ago
from server.games.services.deleting import MOVES_AT_ONCE, delete_practice

logger = logging.getLogger(__name__)

#: A guest's unfinished practice game is abandoned once it has had no move for this long,
#: unless it is among the latest few that they played.
GUEST_GAME_LIFE: Final = timedelta(days=30)
LATEST_KEPT: Final = 10


def remove_abandoned_guests(seconds: float) -> None:
    """Stops after about `seconds`; the next sweep goes on."""
    if not settings.GUEST_DAYS:
        return
    since = uptime_ago(timedelta(days=settings.GUEST_DAYS))
    deadline, removed = time.monotonic() + seconds, 0
    for guest_id in list(_idle_guests(since).values_list("id", flat=True)):
        if guest := _close_if_abandoned(guest_id, since):
            follow_ups.work_on(guest)
            removed += 1
        if time.monotonic() > deadline:
            break
    if removed:
        logger.info("Abandoned guests removed: %d", removed)


def remove_guests_abandoned_games(seconds: float) -> None:
    """Their unfinished practice games. Stops after about `seconds`; the next sweep goes on."""
    if not settings.GUEST_DAYS:
        return
    unfinished = Game.objects.filter(player__guest=True, contest=None, ended_at=None)
    since, deadline = uptime_ago(GUEST_GAME_LIFE), time.monotonic() + seconds
    tallies = unfinished.values("player").annotate(games=Count("id"), oldest=Min("touched_at"))
    guests = tallies.filter(games__gt=LATEST_KEPT, oldest__lt=since)
    for guest_id in list(guests.values_list("player", flat=True)):
        theirs = unfinished.filter(player=guest_id)
        latest = list(theirs.order_by("-touched_at").values_list("id", flat=True)[:LATEST_KEPT])
        theirs = theirs.filter(touched_at__lt=since).exclude(id__in=latest)
        for ids in in_batches(list(theirs.values_list("id", "move_count")), MOVES_AT_ONCE):
            delete_practice(theirs.filter(id__in=ids))
            if time.monotonic() > deadline:
                return


@writing()
def remove_expired() -> None:
    RetiredName.objects.filter(until__lt=timezone.now()).delete()
    Session.objects.filter(expire_date__lt=timezone.now()).delete()


def _idle_guests(since: datetime) -> QuerySet[Player]:
    """A guest's `last_login` is their last visit."""
    touched = Q(touched_at__gte=since) | Q(ended_at__gte=since)
    recent_games = Game.objects.filter(touched, player=OuterRef("id"))
    idle = Player.objects.filter(~Exists(recent_games), guest=True, created_at__lt=since)
    return idle.exclude(last_login__gte=since).filter(follow_ups=None)


@writing()
def _close_if_abandoned(guest_id: str, since: datetime) -> Player | None:
    """Asks again under a lock, since the guest may be signing up at this moment."""
    guest = _idle_guests(since).select_for_update(of=["self"]).filter(id=guest_id).first()
    if guest:
        close_account(guest)
    return guest
