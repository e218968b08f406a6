"""Reporting a club to the moderators."""

from rest_framework.request import Request
from rest_framework.response import Response

from server.accounts.authentication import logged_in
from server.api.views import ApiView, endpoint
from server.clubs.selectors.clubs import membership
from server.fairplay.models import Matter
from server.fairplay.serializers import NewReport
from server.fairplay.services import reports


class Reports(ApiView):
    @endpoint(
        "reportClub",
        "Report a club",
        body=NewReport,
        replies={204: None},
        errors=["not_found", "full"],
        rate="reports",
    )
    def post(self, request: Request, id: str) -> Response:
        """For a member. It joins the review queue, and nothing else happens to it."""
        player = logged_in(request)
        club = membership(player, id).club
        reports.report_named(player, Matter.Kind.CLUB, id, club.name, self.body["reason"])
        return Response(status=204)
