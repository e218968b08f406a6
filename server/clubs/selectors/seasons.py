"""Who is in a month's season, and the points that they scored in some of its dailies."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date, datetime, time, timedelta

from django.db import connection
from django.db.models import Q, QuerySet
from django.utils import timezone

from server.clubs.models import Club, KeptResult, Membership
from server.clubs.selectors.clubs import in_league
from server.core.statements import Table, fetch
from server.daily.models import Daily
from server.games.models import Contest, Game
from server.games.models.eligibility import Use, counting_for
from server.games.selectors.points import points_for
from server.games.selectors.standings import FIGURES, Merit, merit

#: For each member, in order of name: their id, their name, their points and the days they scored.
Totals = list[tuple[str, str, float, int]]

#: A daily's attempts that score.
SCORING = Q(ended_at__isnull=False, move_count__gt=0) & counting_for(Use.POINTS)

_DAILIES = f"""
    SELECT c.id, c.closed_at IS NOT NULL
    FROM {Table(Daily).name} d JOIN {Table(Contest).name} c ON c.id = d.contest_id
    WHERE d.date >= %s AND d.date < %s AND d.suits = %s
"""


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


def dailies_of(month: date, suits: int) -> tuple[list[int], list[int]]:
    """The contests of those that have closed, and of those that have not."""
    days = map(connection.ops.adapt_datefield_value, (month, month_after(month)))
    rows = fetch(_DAILIES, *days, suits)
    return [id for id, closed in rows if closed], [id for id, closed in rows if not closed]


def roster(club_id: str, month: date) -> QuerySet[Membership]:
    """The members at the month's end, or today if it has not ended."""
    end = end_of(month)
    then = Membership.objects.filter(Q(left_at=None) | Q(left_at__gte=end), joined_at__lt=end)
    return then.filter(club=club_id)


def attempts_of(memberships: QuerySet[Membership], contests: Collection[int]) -> QuerySet[Game]:
    """It starts from the members, so it costs the same however many others played."""
    return Game.objects.filter(contest__in=contests, player__in=memberships.values("player"))


def no_points_yet(club_id: str, month: date, league: str) -> Totals:
    members = in_league(roster(club_id, month), league).filter(player__is_active=True)
    names = members.values_list("player", "player__username")
    return [(id, name, 0.0, 0) for id, name in sorted(names, key=lambda row: row[1].casefold())]


def with_dailies(totals: Totals, club_id: str, month: date, contests: Collection[int]) -> Totals:
    """`totals`, and what those players scored among themselves in these contests."""
    members, columns = roster(club_id, month), ("contest", "player", *FIGURES)
    rows = list(attempts_of(members, contests).filter(SCORING).values_list(*columns))
    if month < month_of():
        kept = KeptResult.objects.filter(contest__in=contests, player__in=members.values("player"))
        rows += kept.values_list(*columns)
    ids = {total[0] for total in totals}
    by_day: dict[int, dict[str, Merit]] = defaultdict(dict)
    for contest, player, *figures in rows:
        if player in ids:
            by_day[contest][player] = merit(*figures)
    for gained in map(points_for, by_day.values()):
        totals = [
            (id, name, points + gained.get(id, 0), days + (id in gained))
            for id, name, points, days in totals
        ]
    return totals
