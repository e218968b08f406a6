"""Adds up a season. The sum of its closed dailies is stored, so only today's is read each time."""

from datetime import date
from typing import NamedTuple

from django.db.models import F, QuerySet

from server.clubs.models import Club, Season
from server.clubs.selectors import seasons
from server.clubs.selectors.clubs import no_such_club
from server.clubs.selectors.seasons import Totals
from server.core.database import writing
from server.core.errors import ApiError
from spider.words import say


class Sum(NamedTuple):
    totals: Totals
    #: The month is over, and all its dailies have closed.
    finished: bool


def add_up(club: Club, month: date, suits: int, league: str) -> Sum:
    if month > seasons.month_of():
        raise ApiError("not_found", say("That season has not begun."))
    if month < seasons.month_of(club.created_at):
        return Sum([], True)
    closed, unclosed = seasons.dailies_of(month, suits)
    season = _season(club, month, suits, league)
    totals = season.totals
    if totals is None or season.days != len(closed):
        totals = seasons.no_points_yet(club.id, month, league)
        totals = seasons.with_dailies(totals, club.id, month, closed)
        with writing():
            unchanged = Season.objects.filter(id=season.id, version=season.version)
            unchanged.update(totals=totals, days=len(closed))
    if unclosed:
        totals = seasons.with_dailies(totals, club.id, month, unclosed)
    return Sum(totals, month < seasons.month_of() and not unclosed)


def outdate(affected: QuerySet[Season]) -> None:
    """Call it in the transaction of a change to their members or results, or after it."""
    locked = affected.select_for_update(of=["self"], no_key=True).order_by("id")
    ids = list(locked.values_list("id", flat=True))
    Season.objects.filter(id__in=ids).update(version=F("version") + 1, totals=None)


def _season(club: Club, month: date, suits: int, league: str) -> Season:
    key = {"club": club, "month": month, "suits": suits, "league": league}
    if season := Season.objects.filter(**key).first():
        return season
    with writing():  # the club's lock lets a change of members that is under way commit first
        if not Club.objects.select_for_update(no_key=True).filter(id=club.id).exists():
            raise no_such_club()
        return Season.objects.get_or_create(defaults=None, **key)[0]
