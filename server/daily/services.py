"""Publishes dailies, tells the public feed of them, and begins games on them."""

import logging
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, time, timedelta

from django.conf import settings
from django.db import IntegrityError
from django.utils import timezone

from server.accounts.models import Player, inbox_topic
from server.analysis.services import requests as analysis
from server.core.database import writing
from server.core.errors import ApiError
from server.daily.models import Daily, daily_topic
from server.deals.models import Shelf
from server.deals.services import deals
from server.fairplay.selectors import is_screened
from server.games.models import Contest, Event, Game, League
from server.games.payloads import EntryJson, standings_json
from server.games.services import contests, events, playing
from server.public_events.models import PublicEvent
from server.public_events.payloads import MAX_ON_PODIUM, Place
from server.public_events.services.publishing import publish, publish_podium
from server.realtime.announcing import announce
from spider.cards import SUIT_COUNTS
from spider.words import say

logger = logging.getLogger(__name__)

#: Time to finish a game that was begun late in the day.
GRACE = timedelta(seconds=3600)

#: `server.hosting.reactions` fills this in.
ON_BEGINNING: list[Callable[[Player], None]] = []


def publish_today() -> None:
    """Give each suit count its daily, if it has none yet and the pool has a deal for it."""
    today = timezone.localdate()
    done = set(Daily.objects.filter(date=today).values_list("suits", flat=True))
    for suits in SUIT_COUNTS:
        try:
            if suits not in done and _publish(today, suits):
                logger.info("The %s-suit daily of %s is open", suits, today)
        except IntegrityError:
            pass  # another process was first, and the rollback put our deal back in the pool


@writing()
def _publish(day: date, suits: int) -> Daily | None:
    deal = deals.take(Shelf.DAILY, suits)
    if deal is None:
        return None
    # In UTC, where adding an hour adds 3,600 s even on the night the clocks change.
    midnight = datetime.combine(day + timedelta(days=1), time(), timezone.get_default_timezone())
    day_ends = midnight.astimezone(UTC)
    contest = Contest(
        kind="daily",
        topic=daily_topic(day, suits),
        deal=deal,
        entry_closes_at=day_ends,
        closes_at=day_ends + GRACE,
    )
    analysis.rate_daily(deal)
    daily = Daily.objects.create(
        date=day, suits=suits, contest=contests.create(contest, day, suits)
    )
    publish(_event(PublicEvent.Kind.DAILY_OPENED, daily))
    return daily


def note_ended_game(event: Event) -> None:
    if event.game:
        announce(inbox_topic(event.game.player_id))


def note_closing(event: Event) -> None:
    events.record(Event.Kind.PODIUM_DUE, event.contest)


def tell_podium(event: Event) -> None:
    """A daily's podium is the head of its standings among people, once they have been screened."""
    for daily in Daily.objects.select_for_update(no_key=True).filter(contest=event.contest):
        if not is_screened(daily.contest):
            raise events.NotYet
        top = standings_json(daily.contest, League.PEOPLE, "time", MAX_ON_PODIUM, 0, None)
        publish_podium(_event(PublicEvent.Kind.DAILY_CLOSED, daily), map(_place, top["entries"]))


def _event(kind: str, daily: Daily) -> PublicEvent:
    contest = daily.contest
    closes_at = None if contest.is_closed else contest.closes_at
    return PublicEvent(
        kind=kind, page=contest.page, suits=daily.suits, date=daily.date, closes_at=closes_at
    )


def _place(entry: EntryJson) -> Place:
    return Place(
        rank=entry["rank"] or 0,
        player_id=entry["player_id"],
        points=None,
        elapsed_ms=entry["elapsed_ms"] if entry["status"] == "won" else None,
        runs=entry["runs"],
        demoted=entry["demoted"],
    )


def my_games(player: Player, dailies: Sequence[Daily]) -> dict[int | None, Game]:
    """The player's attempts at these dailies, by contest."""
    attempts = player.games.filter(contest__in=[daily.contest_id for daily in dailies])
    contests.catch_up(attempts)
    return {game.contest_id: game for game in attempts}


def play(player: Player, daily: Daily, now: datetime) -> tuple[Game, bool]:
    """The player's one game, and whether it began just now."""
    if player.guest and not settings.DAILY_GUESTS and not my_games(player, [daily]):
        raise ApiError(
            "forbidden", say("Sign up to play the daily. This server keeps guests out of it.")
        )
    game, began = contests.enter(daily.contest, player, now)
    if began:
        announce(inbox_topic(player.id))
        for react in ON_BEGINNING:
            react(player)
    return playing.current(player, game.id, now), began
