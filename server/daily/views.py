import datetime
from collections.abc import Sequence
from functools import partial

from django.http import StreamingHttpResponse
from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response

from server.accounts.authentication import caller, logged_in
from server.analysis.payloads import ParJson, par_json
from server.api.downloads import CSV, csv_file
from server.api.idempotency import create_once
from server.api.paging import PageQuery, next_url, page_of
from server.api.views import ApiView, endpoint
from server.core import lanes
from server.daily import payloads, selectors, serializers, services
from server.daily.models import Daily
from server.daily.payloads import DailyJson
from server.fairplay.payloads import FindingPageJson, findings_json
from server.fairplay.selectors import once_suspect
from server.fairplay.views import EntryView
from server.games.models import Contest
from server.games.payloads import (
    GameJson,
    LeaderboardJson,
    StandingsJson,
    game_json,
    leaderboard_json,
    leaderboard_rows,
    standings_json,
)
from server.games.selectors.games import games_in_full
from server.games.selectors.leaderboards import Leaderboard
from server.games.serializers import BoardPageQuery, BoardQuery
from server.games.services import contests, starting


class DailyView(ApiView):
    def show(self, dailies: Sequence[Daily]) -> list[DailyJson]:
        for daily in dailies:
            contests.bring_up_to_date(daily.contest)
        player = caller(self.request)
        mine = services.my_games(player, dailies) if player else {}
        streaks = selectors.streaks_by_day(player) if player and mine else {}
        return [
            payloads.daily_json(
                daily, mine.get(daily.contest_id), streaks.get(daily.suits, {}).get(daily.date, 0)
            )
            for daily in dailies
        ]

    def contest(self, date: datetime.date, suits: int) -> Contest:
        contest = selectors.daily_of(date, suits).contest
        contests.bring_up_to_date(contest)
        return contest

    def board(self, date: datetime.date, suits: int) -> Leaderboard:
        contest = selectors.daily_of(date, suits).contest
        return Leaderboard(contest, self.query["league"], self.query["order"])


class Archive(DailyView):
    @endpoint(
        "listDailies",
        "Every daily",
        query=serializers.ArchiveQuery,
        replies={200: payloads.DailyPageJson},
        public=True,
    )
    def get(self, request: Request) -> Response:
        """Newest first, today's included."""
        dailies = selectors.published()
        if "suits" in self.query:
            dailies = dailies.filter(suits=self.query["suits"])
        return Response(page_of(request, self.query, dailies, self.show))


class OneDaily(DailyView):
    @endpoint("getDaily", "A daily", replies={200: DailyJson}, errors=["not_found"], public=True)
    def get(self, request: Request, date: datetime.date, suits: int) -> Response:
        """503 while today's is still being proven winnable."""
        return Response(self.show([selectors.daily_of(date, suits)])[0])


class Play(EntryView):
    @endpoint(
        "playDaily",
        "Begin or resume my attempt",
        replies={200: GameJson, 201: GameJson},
        errors=["not_found", "closed"],
    )
    def post(self, request: Request, date: datetime.date, suits: int) -> Response:
        """The first call starts the clock and answers 201; every later one, 200 with that game.
        Where the operator keeps guests out, a guest who has not begun gets 403."""
        daily, now = selectors.daily_of(date, suits), timezone.now()
        game, began = services.play(logged_in(request), daily, now)
        answer = Response(game_json(game, now), 201 if began else 200)
        return self.noting_browser(daily.contest, answer)


class Practice(DailyView):
    @endpoint(
        "practiseDaily",
        "Practise a closed daily",
        replies={201: GameJson},
        errors=["not_found", "sealed"],
        rate="games",
        keyed=True,
    )
    def post(self, request: Request, date: datetime.date, suits: int) -> Response:
        deal = self.contest(date, suits).deal
        start = partial(starting.start_practice, logged_in(request), deal)
        return Response(game_json(create_once(request, games_in_full(), start)), 201)


class Par(DailyView):
    @endpoint(
        "getDailyPar",
        "The shortest win found for a closed daily",
        replies={200: ParJson},
        errors=["not_found", "sealed"],
        public=True,
    )
    def get(self, request: Request, date: datetime.date, suits: int) -> Response:
        return Response(par_json(self.contest(date, suits).deal))


class Board(DailyView):
    @endpoint(
        "getLeaderboard",
        "A leaderboard",
        query=BoardPageQuery,
        replies={200: LeaderboardJson},
        errors=["not_found"],
        public=True,
    )
    def get(self, request: Request, date: datetime.date, suits: int) -> Response:
        """Registered players' wins. Equal results share a rank."""
        limit, offset = self.query["limit"], self.query["offset"]
        page = leaderboard_json(self.board(date, suits), limit, offset, caller(request))
        return Response(page | {"next": next_url(request, self.query, page["count"])})


class Standings(DailyView):
    @endpoint(
        "getStandings",
        "Everyone who tried",
        query=BoardPageQuery,
        replies={200: StandingsJson},
        errors=["not_found"],
        public=True,
    )
    def get(self, request: Request, date: datetime.date, suits: int) -> Response:
        """Registered players' ended attempts in which a move was made. The wins come first, and
        the others follow by most runs, then fewest cards face down."""
        asked = (self.query[name] for name in ("league", "order", "limit", "offset"))
        league, order, limit, offset = asked
        contest = self.contest(date, suits)
        page = standings_json(contest, league, order, limit, offset, caller(request))
        return Response(page | {"next": next_url(request, self.query, page["count"])})


class BoardFile(DailyView):
    @endpoint(
        "exportLeaderboard",
        "A leaderboard as CSV",
        query=BoardQuery,
        replies={200: CSV},
        errors=["not_found"],
        public=True,
        rate="exports",
        lane=lanes.HEAVY,
    )
    def get(self, request: Request, date: datetime.date, suits: int) -> StreamingHttpResponse:
        """A name that a spreadsheet would take for a number or date gets a leading `'`."""
        name = f"daily-{date}-{suits}-{self.query['league']}.csv"
        return csv_file(name, leaderboard_rows(self.board(date, suits)))


class Signs(DailyView):
    @endpoint(
        "getDailySigns",
        "Why results of a closed daily were held",
        query=PageQuery,
        replies={200: FindingPageJson},
        errors=["not_found", "sealed"],
        public=True,
    )
    def get(self, request: Request, date: datetime.date, suits: int) -> Response:
        cases = once_suspect(self.contest(date, suits))
        return Response(page_of(request, self.query, cases, findings_json))


class Streaks(ApiView):
    @endpoint("getStreaks", "My daily streaks", replies={200: payloads.StreaksJson})
    def get(self, request: Request) -> Response:
        return Response(payloads.streaks_json(logged_in(request)))
