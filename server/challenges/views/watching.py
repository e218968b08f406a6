"""What anyone with a challenge's link can read."""

from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.response import Response

from server.accounts.selectors import known_player
from server.api.downloads import SVG, qr_code
from server.api.paging import PageQuery, page_of
from server.api.views import ApiView, endpoint
from server.challenges.payloads.challenges import (
    ChallengeJson,
    GhostJson,
    SplitsJson,
    challenge_json,
)
from server.challenges.selectors.challenges import challenge_by_id
from server.challenges.services import lifecycle
from server.core import lanes
from server.core.errors import ApiError
from server.fairplay.payloads import FindingPageJson, findings_json
from server.fairplay.selectors import once_suspect
from server.games.selectors import progress
from server.games.selectors.standings import standings_among
from server.web.addresses import public_url
from spider.words import say


class OneChallenge(ApiView):
    @endpoint(
        "getChallenge",
        "A challenge",
        replies={200: ChallengeJson},
        errors=["not_found"],
        public=True,
    )
    def get(self, request: Request, id: str) -> Response:
        return Response(challenge_json(lifecycle.current(id)))


class Ghost(ApiView):
    @endpoint(
        "getGhost",
        "A player's progress over time",
        replies={200: GhostJson},
        errors=["not_found"],
        public=True,
        lane=lanes.HEAVY,
    )
    def get(self, request: Request, id: str, username: str) -> Response:
        """Runs, face-down cards and moves at each moment of their game so far, to race against."""
        seat = lifecycle.current(id).seat_of(known_player(username))
        if seat is None or seat.game is None or seat.struck:
            raise ApiError("not_found", say("That player has no game in this challenge."))
        moments = progress.moments(seat.game)
        return Response(GhostJson(player=seat.player.username, moments=moments))


class Splits(ApiView):
    @endpoint(
        "getSplits",
        "Split times",
        replies={200: SplitsJson},
        errors=["not_found"],
        public=True,
        lane=lanes.HEAVY,
    )
    def get(self, request: Request, id: str) -> Response:
        """When each player lifted off each run, so far."""
        games = [game for _, game in standings_among(lifecycle.current(id).games)]
        return Response(SplitsJson(entries=progress.splits(games)))


class Signs(ApiView):
    @endpoint(
        "getChallengeSigns",
        "Why results of a finished challenge were held",
        query=PageQuery,
        replies={200: FindingPageJson},
        errors=["not_found", "sealed"],
        public=True,
    )
    def get(self, request: Request, id: str) -> Response:
        cases = once_suspect(lifecycle.current(id).contest)
        return Response(page_of(request, self.query, cases, findings_json))


class QrCode(ApiView):
    @endpoint(
        "getQrCode", "The link as a QR code", replies={200: SVG}, errors=["not_found"], public=True
    )
    def get(self, request: Request, id: str) -> HttpResponse:
        return qr_code(public_url(challenge_by_id(id).contest.page))
