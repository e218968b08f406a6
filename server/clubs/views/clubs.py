"""Making, joining, running and leaving a club."""

from functools import partial

from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.response import Response

from server.accounts.authentication import caller, logged_in
from server.api.downloads import SVG, qr_code
from server.api.idempotency import create_once
from server.api.views import ApiView, endpoint
from server.clubs import serializers
from server.clubs.models import Club
from server.clubs.payloads.clubs import (
    ClubBriefJson,
    ClubJson,
    MyClubsJson,
    brief_json,
    club_json,
    my_clubs_json,
)
from server.clubs.selectors.clubs import current, invited_to, membership
from server.clubs.services import clubs
from server.web.addresses import public_url

_owners_route = partial(endpoint, replies={200: ClubJson}, errors=["not_found"])


class ClubView(ApiView):
    def show(self, club: Club, status: int = 200) -> Response:
        return Response(club_json(club, logged_in(self.request)), status)


class Clubs(ClubView):
    @endpoint(
        "createClub",
        "Make a club",
        body=serializers.ClubName,
        replies={201: ClubJson},
        errors=["full"],
        rate="clubs",
        keyed=True,
    )
    def post(self, request: Request) -> Response:
        """The caller, who must be registered, is its first member and its owner."""
        player = logged_in(request)
        mine = Club.objects.filter(id__in=current().filter(player=player).values("club"))
        club = create_once(request, mine, partial(clubs.create, player, self.body["name"]))
        return self.show(club, 201)


class MyClubs(ApiView):
    @endpoint("listClubs", "My clubs", replies={200: MyClubsJson})
    def get(self, request: Request) -> Response:
        return Response(my_clubs_json(logged_in(request)))


class OneClub(ClubView):
    @endpoint("getClub", "A club", replies={200: ClubJson}, errors=["not_found"], public=True)
    def get(self, request: Request, id: str) -> Response:
        """404 for anyone but a member."""
        return self.show(membership(caller(request), id).club)

    @endpoint("deleteClub", "Delete a club", replies={204: None}, errors=["not_found"])
    def delete(self, request: Request, id: str) -> Response:
        """For an owner. Its seasons and tournaments go with it; its members keep their games."""
        clubs.delete_own(logged_in(request), id)
        return Response(status=204)


class Invitation(ApiView):
    @endpoint(
        "getInvitation",
        "The club that a code invites to",
        query=serializers.InvitationQuery,
        replies={200: ClubBriefJson},
        errors=["not_found"],
        public=True,
    )
    def get(self, request: Request, id: str) -> Response:
        club = invited_to(Club.objects.filter(id=id).first(), self.query["code"])
        return Response(brief_json(club))


class QrCode(ApiView):
    @endpoint(
        "getClubQrCode", "The invitation as a QR code", replies={200: SVG}, errors=["not_found"]
    )
    def get(self, request: Request, id: str) -> HttpResponse:
        return qr_code(public_url(membership(logged_in(request), id).club.invitation_page))


class Join(ClubView):
    @endpoint(
        "joinClub",
        "Join a club",
        body=serializers.ClubCode,
        replies={200: ClubJson},
        errors=["not_found", "full"],
        rate="clubs",
    )
    def post(self, request: Request, id: str) -> Response:
        """A wrong code gets 404. A guest gets 403, and so does someone who has been removed."""
        return self.show(clubs.join(logged_in(request), id, self.body["code"]))


class Leave(ApiView):
    @endpoint("leaveClub", "Leave a club", replies={204: None}, errors=["not_found"])
    def post(self, request: Request, id: str) -> Response:
        """If no owner is left, the longest-standing member becomes one. A club is deleted when
        its last member leaves."""
        clubs.leave(logged_in(request), id)
        return Response(status=204)


class Rename(ClubView):
    @_owners_route("renameClub", "Rename a club", body=serializers.ClubName)
    def post(self, request: Request, id: str) -> Response:
        """For an owner."""
        return self.show(clubs.rename(logged_in(request), id, self.body["name"]))


class Renew(ClubView):
    @_owners_route("renewClubCode", "Renew the invitation")
    def post(self, request: Request, id: str) -> Response:
        """For an owner. The old code stops working."""
        return self.show(clubs.renew_code(logged_in(request), id))


class Remove(ClubView):
    @_owners_route("removeMember", "Remove a member", body=serializers.ClubMember)
    def post(self, request: Request, id: str) -> Response:
        """For an owner. That player cannot come back until they are readmitted."""
        return self.show(clubs.remove(logged_in(request), id, self.body["player"]))


class Readmit(ClubView):
    @_owners_route("readmitMember", "Lift a removal", body=serializers.ClubMember)
    def post(self, request: Request, id: str) -> Response:
        """For an owner. That player can then join again, with the code."""
        return self.show(clubs.readmit(logged_in(request), id, self.body["player"]))


class Owners(ClubView):
    @_owners_route("setOwner", "Share ownership, or take it back", body=serializers.Ownership)
    def post(self, request: Request, id: str) -> Response:
        """For an owner."""
        club = clubs.set_owner(logged_in(request), id, self.body["player"], self.body["owner"])
        return self.show(club)
