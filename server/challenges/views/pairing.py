"""Finding a rival."""

from functools import partial

from rest_framework.request import Request
from rest_framework.response import Response

from server.accounts.authentication import caller, logged_in
from server.api.times import iso
from server.api.views import ApiView, endpoint
from server.challenges import serializers
from server.challenges.payloads.challenges import ChallengeJson, challenge_json
from server.challenges.payloads.pairing import QueuesJson, WaitJson, queues_json
from server.challenges.services import async_pairing, matchmaking
from server.games.models import Mode


class Pairing(ApiView):
    @endpoint("getQueues", "Who is waiting for a rival", replies={200: QueuesJson}, public=True)
    def get(self, request: Request) -> Response:
        """Counts only, in the caller's league, so that nobody can choose a rival."""
        return Response(queues_json(caller(request)))

    @endpoint(
        "pair",
        "Find a rival",
        body=serializers.PairingWish,
        replies={200: ChallengeJson, 202: WaitJson},
    )
    def post(self, request: Request) -> Response:
        """People meet people and bots meet bots.

        A race is 202 while waiting: ask again every second or two. Then it is 200, with the same
        race until that is decided or the caller's game has ended. Both players must call its
        `play` within 30 s. It is rated unless one of them is a guest.

        `async` is 200 at once, with the same challenge until the caller has begun it. That is the
        oldest in which another player's game has ended, or else a new one. Its second player must
        begin within 24 hours or `forfeit`. It is always rated, so a guest gets 403.
        """
        player, suits = logged_in(request), self.body["suits"]
        charge = partial(self.spend, "challenges")
        if self.body["mode"] == Mode.ASYNC:
            return Response(challenge_json(async_pairing.ask(player, suits, charge)))
        found = matchmaking.ask(player, suits, charge, fresh=self.body["fresh"])
        if isinstance(found, matchmaking.Wait):
            wait = WaitJson(suits=suits, waiting_for=found.reason, since=iso(found.since))
            return Response(wait, 202)
        return Response(challenge_json(found))

    @endpoint("stopPairing", "Stop waiting to be paired", replies={204: None})
    def delete(self, request: Request) -> Response:
        """A race that was found but has not begun is cancelled."""
        matchmaking.withdraw(logged_in(request))
        return Response(status=204)
