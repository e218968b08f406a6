"""What anyone who may see a tournament can read."""

from functools import partial

from django.db.models import QuerySet
from django.http import HttpResponse, StreamingHttpResponse
from rest_framework.request import Request
from rest_framework.response import Response

from server.accounts.authentication import caller, logged_in
from server.api.downloads import CALENDAR, CSV, SVG, calendar_file, csv_file, qr_code
from server.api.paging import PageQuery, page_of
from server.api.views import ApiView, endpoint
from server.clubs.selectors.clubs import membership
from server.core import lanes
from server.core.errors import ApiError
from server.fairplay.payloads import FindingPageJson, findings_json
from server.fairplay.selectors import once_suspect
from server.tournaments.models import Tournament
from server.tournaments.payloads.calendars import calendar_text
from server.tournaments.payloads.summaries import TournamentPageJson, summaries_json
from server.tournaments.payloads.tournaments import TournamentJson, standings_rows, tournament_json
from server.tournaments.selectors.tournaments import LIVE_FIRST, require_visible, tournaments_of
from server.tournaments.serializers import DetailQuery
from server.tournaments.services import lifecycle
from server.web.addresses import public_url
from spider.words import say

_reading = partial(endpoint, errors=["not_found"], public=True)
#: A change that answers with the tournament.
acting = partial(endpoint, query=DetailQuery, replies={200: TournamentJson})


class TournamentView(ApiView):
    def tournament(self, id: str) -> Tournament:
        tournament = lifecycle.current(id)
        require_visible(tournament, caller(self.request))
        return tournament

    def show(self, id: str, status: int = 200) -> Response:
        return Response(tournament_json(self.tournament(id), self.query["detail"]), status)

    def listing(self, tournaments: QuerySet[Tournament]) -> Response:
        lifecycle.catch_up(tournaments)
        return Response(page_of(self.request, self.query, tournaments, summaries_json))


class OneTournament(TournamentView):
    @_reading(
        "getTournament",
        "A tournament",
        query=DetailQuery,
        replies={200: TournamentJson},
        lane=lanes.HEAVY,
    )
    def get(self, request: Request, id: str) -> Response:
        return self.show(id)


class MyTournaments(TournamentView):
    @endpoint(
        "listTournaments", "My tournaments", query=PageQuery, replies={200: TournamentPageJson}
    )
    def get(self, request: Request) -> Response:
        """Those that the caller organises or has entered, in the order of a club's."""
        return self.listing(tournaments_of(logged_in(request)))


class ClubTournaments(TournamentView):
    @_reading(
        "listClubTournaments",
        "A club's tournaments",
        query=PageQuery,
        replies={200: TournamentPageJson},
    )
    def get(self, request: Request, id: str) -> Response:
        """Those under way, then those to come, then the rest, newest first."""
        theirs = Tournament.objects.filter(club=membership(caller(request), id).club)
        return self.listing(theirs.order_by(*LIVE_FIRST))


class StandingsFile(TournamentView):
    @_reading(
        "exportTournament",
        "The standings as CSV",
        replies={200: CSV},
        rate="exports",
        lane=lanes.HEAVY,
    )
    def get(self, request: Request, id: str) -> StreamingHttpResponse:
        """A name that a spreadsheet would take for a number or date gets a leading `'`."""
        return csv_file(f"tournament-{id}.csv", standings_rows(self.tournament(id)))


class CalendarFile(TournamentView):
    @_reading(
        "getTournamentCalendar",
        "A calendar file",
        replies={200: CALENDAR},
        rate="exports",
        lane=lanes.HEAVY,
    )
    def get(self, request: Request, id: str) -> StreamingHttpResponse:
        """404 while the tournament has no `starts_at`."""
        return calendar_file(f"tournament-{id}.ics", calendar_text(self.tournament(id)))


class QrCode(TournamentView):
    @_reading("getTournamentQrCode", "The link as a QR code", replies={200: SVG})
    def get(self, request: Request, id: str) -> HttpResponse:
        return qr_code(public_url(self.tournament(id).invitation_page))


class Signs(TournamentView):
    @_reading(
        "getRoundSigns",
        "Why results of a finished round were held",
        query=PageQuery,
        replies={200: FindingPageJson},
        errors=["not_found", "sealed"],
    )
    def get(self, request: Request, id: str, round: int) -> Response:
        found = self.tournament(id).rounds.filter(number=round).first()
        if found is None:
            raise ApiError("not_found", say("That round has not begun."))
        return Response(page_of(request, self.query, once_suspect(found.contest), findings_json))
