"""Who is in a month's season, and the points that they scored in some of its dailies."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date, datetime, time, timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from server.clubs.models import Club, KeptResult, Membership
from server.clubs.selectors.clubs import in_league
from server.games.models import Game
from server.games.models.eligibility import Use, counting_for
from server.games.selectors.points import points_for
from server.games.selectors.standings import FIGURES, Merit, merit

#: By player's id: their points, and on how many days they scored.
Totals = dict[str, tuple[float, int]]

#: A daily's attempts that score.
SCORING = Q(ended_at__isnull=False, move_count__gt=0) & counting_for(Use.POINTS)


def month_of(moment: datetime | None = None) -> date:
    return timezone.localdate(moment).replace(day=1)


def month_after(month: date) -> date:
    return (month + timedelta(days=31)).replace(day=1)


def end_of(month: date) -> datetime:
    return datetime.combine(month_after(month), time(), timezone.get_default_timezone())


def months_between(first: date, end: date) -> list[date]:
    """From the month `first` up to the one before `end`."""
    months = []
    while first < end:
        months.append(first)
        first = month_after(first)
    return months


def past_months(club: Club) -> list[date]:
    """Newest first."""
    return months_between(month_of(club.created_at), month_of())[::-1]


def roster(club_id: str, month: date, league: str) -> QuerySet[Membership]:
    """The members at the month's end, or today if it has not ended."""
    end = end_of(month)
    then = Membership.objects.filter(Q(left_at=None) | Q(left_at__gte=end), joined_at__lt=end)
    return in_league(then.filter(club=club_id), league)


def attempts_of(memberships: QuerySet[Membership], contests: Collection[int]) -> QuerySet[Game]:
    """It starts from the members, so it costs the same however many others played."""
    return Game.objects.filter(contest__in=contests, player__in=memberships.values("player"))


def totals_over(
    memberships: QuerySet[Membership], contests: Collection[int], *, finished: bool = False
) -> Totals:
    """Only a `finished` month can have results that were kept of deleted accounts."""
    columns = ("contest", "player", *FIGURES)
    rows = list(attempts_of(memberships, contests).filter(SCORING).values_list(*columns))
    if finished:
        stand_ins = memberships.filter(player__is_active=True).values("player")
        kept = KeptResult.objects.filter(contest__in=contests, player__in=stand_ins)
        rows += kept.values_list(*columns)
    return _added_up(rows)


def combined(first: Totals, second: Totals) -> Totals:
    totals = dict(first)
    for player, (points, days) in second.items():
        points_before, days_before = totals.get(player, (0, 0))
        totals[player] = points_before + points, days_before + days
    return totals


def _added_up(rows: Iterable[tuple[Any, ...]]) -> Totals:
    by_day: dict[int, dict[str, Merit]] = defaultdict(dict)
    for contest, player, *figures in rows:
        by_day[contest][player] = merit(*figures)
    totals: Totals = {}
    for merits in by_day.values():
        totals = combined(totals, {id: (points, 1) for id, points in points_for(merits).items()})
    return totals
