"""A daily among a club's members, and its seasons."""

from collections import Counter
from collections.abc import Iterator
from operator import itemgetter
from typing import Annotated, TypedDict

from django.utils import timezone

from server.api.paging import PageJson
from server.api.times import Day
from server.clubs.selectors import clubs
from server.clubs.selectors.seasons import Totals, attempts_of
from server.daily.models import Daily
from server.games.models import Status
from server.games.payloads import StandingsJson, row_json
from server.games.selectors.attempt_rows import rank_rows, rows_of
from server.games.selectors.points import by_points
from spider.cards import RUNS_TO_WIN


class ClubDailyJson(StandingsJson):
    date: Day
    playing: Annotated[list[str], "The members whose game is under way."]
    waiting: Annotated[list[str], "The members who have not begun."]


class SeasonEntryJson(TypedDict):
    rank: int
    player: str
    player_id: str
    points: float
    days: Annotated[int, "On how many days they scored."]


class SeasonJson(TypedDict):
    month: str
    suits: int
    finished: bool
    entries: Annotated[list[SeasonEntryJson], "Every member who has scored, best first."]


class PastSeasonJson(TypedDict):
    month: str
    finished: Annotated[bool, "False while its last daily is still being played."]
    champions: Annotated[list[SeasonEntryJson], "Those ranked first."]


class PastSeasonPageJson(PageJson):
    entries: list[PastSeasonJson]


def daily_json(club_id: str, daily: Daily, league: str, order: str) -> ClubDailyJson:
    """Every entry, as one page, for nobody in particular."""
    members, now = clubs.in_league(clubs.members(club_id), league), timezone.now()
    rows = rows_of(attempts_of(members, [daily.contest_id]))
    playing = [row for row in rows if row.status == Status.PLAYING]
    ended = [row for row in rows if row.status != Status.PLAYING]
    scoring = [row for row in ended if row.scores and row.move_count]
    names = set(members.values_list("player__username", flat=True))
    runs = Counter(row.runs for row in scoring)
    return {
        "entries": [row_json(rank, row, now) for rank, row in rank_rows(scoring, order)],
        "count": len(scoring),
        "me": None,
        "next": None,
        "wins": runs[RUNS_TO_WIN],
        "by_runs": [runs[count] for count in range(RUNS_TO_WIN + 1)],
        "date": daily.date.isoformat(),
        "playing": sorted((row.username for row in playing), key=str.casefold),
        "waiting": sorted(names - {row.username for row in rows}, key=str.casefold),
    }


def season_entries(totals: Totals) -> list[SeasonEntryJson]:
    return [
        {"rank": rank, "player": name, "player_id": id, "points": points, "days": days}
        for rank, (id, name, points, days) in by_points(totals, itemgetter(2))
        if days
    ]


def season_rows(entries: list[SeasonEntryJson]) -> Iterator[tuple[str | float, ...]]:
    yield "rank", "player", "points", "days"
    yield from ((each["rank"], each["player"], each["points"], each["days"]) for each in entries)
