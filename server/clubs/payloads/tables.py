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
from server.games.payloads import StandingsJson, line_json
from server.games.selectors.lines import lines_of, rank_lines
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
    lines = lines_of(attempts_of(members, [daily.contest_id]))
    playing = [line for line in lines if line.status == Status.PLAYING]
    ended = [line for line in lines if line.status != Status.PLAYING]
    scoring = [line for line in ended if line.scores and line.move_count]
    names = set(members.values_list("player__username", flat=True))
    runs = Counter(line.runs for line in scoring)
    return {
        "entries": [line_json(rank, line, now) for rank, line in rank_lines(scoring, order)],
        "count": len(scoring),
        "me": None,
        "next": None,
        "wins": runs[RUNS_TO_WIN],
        "by_runs": [runs[count] for count in range(RUNS_TO_WIN + 1)],
        "date": daily.date.isoformat(),
        "playing": sorted((line.username for line in playing), key=str.casefold),
        "waiting": sorted(names - {line.username for line in lines}, key=str.casefold),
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
