"""A club's tables. Each is 404 for anyone but a member."""

import datetime
from functools import partial

from django.http import StreamingHttpResponse
from rest_framework.request import Request
from rest_framework.response import Response

from server.accounts.authentication import caller
from server.api.downloads import CSV, csv_file
from server.api.paging import next_url
from server.api.views import ApiView, endpoint
from server.clubs import serializers
from server.clubs.payloads import tables
from server.clubs.selectors.clubs import membership
from server.clubs.selectors.seasons import past_months
from server.clubs.services import seasons
from server.core import lanes
from server.daily.selectors import daily_of
from server.games.serializers import BoardPageQuery
from server.games.services import contests

_table = partial(endpoint, errors=["not_found"], public=True, lane=lanes.HEAVY)


class ClubDaily(ApiView):
    @_table(
        "getClubDaily",
        "A daily among the members",
        query=BoardPageQuery,
        replies={200: tables.ClubDailyJson},
    )
    def get(self, request: Request, id: str, date: datetime.date, suits: int) -> Response:
        """The daily's standings among the members alone, and who has yet to play."""
        mine, daily = membership(caller(request), id), daily_of(date, suits)
        contests.bring_up_to_date(daily.contest)
        table = tables.daily_json(id, daily, self.query["league"], self.query["order"])
        entries, start = table["entries"], self.query["offset"]
        table["me"] = next((each for each in entries if each["player_id"] == mine.player_id), None)
        table["entries"] = entries[start : start + self.query["limit"]]
        table["next"] = next_url(request, self.query, len(entries))
        return Response(table)


class SeasonView(ApiView):
    def season(self, id: str, month: datetime.date, suits: int) -> tables.SeasonJson:
        club, league = membership(caller(self.request), id).club, self.query["league"]
        totals, finished = seasons.add_up(club, month, suits, league)
        entries = tables.season_entries(totals)
        return {"month": _named(month), "suits": suits, "finished": finished, "entries": entries}


class OneSeason(SeasonView):
    @_table(
        "getSeason",
        "A month's table",
        query=serializers.LeagueQuery,
        replies={200: tables.SeasonJson},
    )
    def get(self, request: Request, id: str, month: datetime.date, suits: int) -> Response:
        """Points over that month's dailies, today's ended attempts included. A month that is over
        counts those who were members at its end."""
        return Response(self.season(id, month, suits))


class SeasonFile(SeasonView):
    @_table(
        "exportSeason",
        "A month's table as CSV",
        query=serializers.LeagueQuery,
        replies={200: CSV},
        rate="exports",
    )
    def get(
        self, request: Request, id: str, month: datetime.date, suits: int
    ) -> StreamingHttpResponse:
        rows = tables.season_rows(self.season(id, month, suits)["entries"])
        return csv_file(f"season-{_named(month)}-{suits}-{self.query['league']}.csv", rows)


class PastSeasons(ApiView):
    @_table(
        "listSeasons",
        "Past seasons and their champions",
        query=serializers.PastSeasonsQuery,
        replies={200: tables.PastSeasonPageJson},
    )
    def get(self, request: Request, id: str) -> Response:
        """Newest first, back to the month in which the club was made."""
        club, start = membership(caller(request), id).club, self.query["offset"]
        months, entries = past_months(club), list[tables.PastSeasonJson]()
        for month in months[start : start + self.query["limit"]]:
            totals, finished = seasons.add_up(
                club, month, self.query["suits"], self.query["league"]
            )
            best = [entry for entry in tables.season_entries(totals) if entry["rank"] == 1]
            entries.append({"month": _named(month), "finished": finished, "champions": best})
        more = next_url(request, self.query, len(months))
        return Response(tables.PastSeasonPageJson(entries=entries, count=len(months), next=more))


def _named(month: datetime.date) -> str:
    return month.isoformat()[: len("YYYY-MM")]
