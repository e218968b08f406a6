"""The host's routes."""

from rest_framework.request import Request
from rest_framework.response import Response

from server.accounts.authentication import logged_in
from server.api.views import ApiView, endpoint
from server.challenges import serializers
from server.challenges.payloads.challenges import ChallengeJson, challenge_json
from server.challenges.services import lobbies


class Start(ApiView):
    @endpoint(
        "startRace",
        "Start with those present",
        replies={200: ChallengeJson},
        errors=["not_found", "too_few_players", "begun", "closed"],
    )
    def post(self, request: Request, id: str) -> Response:
        """For the host. The countdown begins for those who are `here`, ready or not, and the
        others are `dropped`."""
        return Response(challenge_json(lobbies.start(logged_in(request), id)))


class Seats(ApiView):
    @endpoint(
        "setSeats",
        "Change a lobby's seats",
        body=serializers.Seats,
        replies={200: ChallengeJson},
        errors=["not_found", "begun", "closed"],
    )
    def post(self, request: Request, id: str) -> Response:
        """For the host, until the countdown."""
        race = lobbies.set_seats(logged_in(request), id, self.body["seats"])
        return Response(challenge_json(race))


class Remove(ApiView):
    @endpoint(
        "removePlayer",
        "Remove a player from a lobby",
        body=serializers.Removal,
        replies={200: ChallengeJson},
        errors=["not_found", "begun", "closed"],
    )
    def post(self, request: Request, id: str) -> Response:
        """For the host, until the countdown. That player cannot join it or its rematches."""
        race = lobbies.remove_player(logged_in(request), id, self.body["player"])
        return Response(challenge_json(race))


class Close(ApiView):
    @endpoint(
        "closeLink", "Close a link to newcomers", replies={200: ChallengeJson}, errors=["not_found"]
    )
    def post(self, request: Request, id: str) -> Response:
        """For the sender of an async challenge. It loses its free seats, and so finishes as soon
        as those with a seat or an invitation have played."""
        return Response(challenge_json(lobbies.close_link(logged_in(request), id)))
