"""Adds up a season. The sum of its closed dailies is stored, so only today's is read each time."""

from datetime import date
from typing import NamedTuple

from django.db.models import F, QuerySet
from django.utils import timezone

from server.clubs.models import Club, Season
from server.clubs.selectors import seasons
from server.clubs.selectors.clubs import no_such_club
from server.clubs.selectors.seasons import Totals
from server.daily.models import Daily
from server.database import writing
from server.errors import ApiError


class Sum(NamedTuple):
    totals: Totals
    #: The month is over, and all its dailies have closed.
    finished: bool


def add_up(club: Club, month: date, suits: int, league: str) -> Sum:
    if month > seasons.month_of():
        raise ApiError("not_found", "That season has not begun.")
    if month < seasons.month_of(club.created_at):
        return Sum({}, True)
    days = (month, min(seasons.month_after(month) - date.resolution, timezone.localdate()))
    dailies = Daily.objects.filter(date__range=days, suits=suits)
    closing = dict(dailies.values_list("contest", "contest__closed_at"))
    closed = [contest for contest, closed_at in closing.items() if closed_at]
    unclosed = closing.keys() - closed
    roster, is_past = seasons.roster(club.id, month, league), month < seasons.month_of()

    season = _season(club, month, suits, league)
    if (season.summed_version, season.summed_days) != (season.version, len(closed)):
        season.totals = seasons.totals_over(roster, closed, finished=is_past)
        with writing():  # a change since the row was read has raised its version, and so stands
            Season.objects.filter(id=season.id).update(
                totals=season.totals, summed_version=season.version, summed_days=len(closed)
            )
    recent = seasons.totals_over(roster, unclosed, finished=is_past) if unclosed else {}
    return Sum(seasons.combined(season.totals, recent), is_past and not unclosed)


def outdate(affected: QuerySet[Season]) -> None:
    """Call it in the transaction of a change to their members or results, or after it."""
    locked = affected.select_for_update(of=["self"], no_key=True).order_by("id")
    ids = list(locked.values_list("id", flat=True))
    Season.objects.filter(id__in=ids).update(version=F("version") + 1)


def _season(club: Club, month: date, suits: int, league: str) -> Season:
    key = {"club": club, "month": month, "suits": suits, "league": league}
    if season := Season.objects.filter(**key).first():
        return season
    with writing():  # the club's lock lets a change of members that is under way commit first
        if not Club.objects.select_for_update(no_key=True).filter(id=club.id).exists():
            raise no_such_club()
        return Season.objects.get_or_create(defaults=None, **key)[0]
