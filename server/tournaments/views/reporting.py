"""Reporting a tournament to the moderators."""

from rest_framework.request import Request
from rest_framework.response import Response

from server.accounts.authentication import logged_in
from server.api.views import ApiView, endpoint
from server.fairplay.models import Matter
from server.fairplay.serializers import NewReport
from server.fairplay.services import reports
from server.tournaments.selectors.tournaments import require_visible, tournament_by_id


class Reports(ApiView):
    @endpoint(
        "reportTournament",
        "Report a tournament",
        body=NewReport,
        replies={204: None},
        errors=["not_found", "full"],
        rate="reports",
    )
    def post(self, request: Request, id: str) -> Response:
        """For a registered player who can see it. It joins the review queue."""
        player = logged_in(request)
        tournament = tournament_by_id(id)
        require_visible(tournament, player)
        reports.report_named(
            player, Matter.Kind.TOURNAMENT, id, tournament.name, self.body["reason"]
        )
        return Response(status=204)
