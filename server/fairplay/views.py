from typing import Final

from django.conf import settings
from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response

from server.accounts.authentication import CookieAuthentication, logged_in
from server.accounts.selectors import known_player
from server.api.views import ApiView, endpoint
from server.fairplay import serializers
from server.fairplay.models import Case
from server.fairplay.payloads import RulingJson, ruling_json
from server.fairplay.services import browsers, cases, reports, rulings
from server.games.models import Contest
from server.games.services import playing
from server.ids import new_id

#: Unlike the session's cookie, it outlasts logging out.
BROWSER_COOKIE: Final = "browser"


class EntryView(ApiView):
    """A route by which a player comes to a contest."""

    def noting_browser(self, contest: Contest, response: Response) -> Response:
        in_browser = isinstance(self.request.successful_authenticator, CookieAuthentication)
        if settings.FAIR_PLAY and in_browser and contest.ranked and not contest.is_over:
            cookie = self.request.COOKIES.get(BROWSER_COOKIE, "")
            cookie = cookie if cookie.isascii() and cookie.isalnum() else new_id()
            browsers.note(contest, logged_in(self.request), cookie)
            response.set_cookie(
                BROWSER_COOKIE,
                cookie,
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.HTTPS,
                httponly=True,
                samesite="Lax",
            )
        return response


class Reports(ApiView):
    @endpoint(
        "reportResult",
        "Report a result",
        body=serializers.NewReport,
        replies={204: None},
        errors=["not_found", "closed", "full"],
        rate="reports",
    )
    def post(self, request: Request, id: str) -> Response:
        """For a registered player, about another's ended, ranked game. It joins the operator's
        review queue, and nothing else happens to it. A further report is kept too, and queues the
        result again. 409 if the result is already struck, or the caller has reported it often."""
        cases.report(logged_in(request), id, self.body["reason"])
        return Response(status=204)


class PlayerReports(ApiView):
    @endpoint(
        "reportPlayer",
        "Report a player or their name",
        body=serializers.NewPlayerReport,
        replies={204: None},
        errors=["not_found", "full"],
        rate="reports",
    )
    def post(self, request: Request, username: str) -> Response:
        """For a registered player. It joins the review queue, and the player is not told."""
        player, for_name = known_player(username), self.body["about"] == "name"
        reports.report_player(logged_in(request), player, self.body["reason"], for_name=for_name)
        return Response(status=204)


class Ruling(ApiView):
    @endpoint(
        "getRuling", "Whether my result counts", replies={200: RulingJson}, errors=["not_found"]
    )
    def get(self, request: Request, id: str) -> Response:
        """For the game's own player: why it is held or voided, if it is, and whom to ask."""
        game = playing.current(logged_in(request), id, timezone.now())
        return Response(ruling_json(game, Case.objects.filter(game=game).first()))


class RulingSeen(ApiView):
    @endpoint("markRulingSeen", "Take a ruling out of my inbox", replies={204: None})
    def post(self, request: Request, id: str) -> Response:
        rulings.mark_seen(logged_in(request), id)
        return Response(status=204)
