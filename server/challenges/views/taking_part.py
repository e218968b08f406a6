"""Making a challenge, and taking a seat."""

from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response

from server.accounts.authentication import logged_in
from server.api.idempotency import create_once
from server.api.views import ApiView, endpoint
from server.challenges import serializers
from server.challenges.models import Challenge
from server.challenges.payloads.challenges import ChallengeJson, challenge_json
from server.challenges.selectors.challenges import challenges_in_full
from server.challenges.services import creating, rematches, seating
from server.fairplay.views import EntryView
from server.games.payloads import GameJson, game_json
from server.games.services import playing


class Challenges(ApiView):
    @endpoint(
        "createChallenge",
        "Make a challenge",
        body=serializers.NewChallenge,
        replies={201: ChallengeJson},
        errors=["not_found", "sealed", "full"],
        rate="challenges",
        keyed=True,
    )
    def post(self, request: Request) -> Response:
        """The caller is seated. Without `number` or `game` it gets a sealed deal that the solver
        has won; 503 while none is ready. An `opponent` who takes no invitations from the caller
        gives 403, and one who has three of theirs waiting gives 409 `full`."""
        made = create_once(request, challenges_in_full(), self._create)
        return Response(challenge_json(made), 201)

    def _create(self, challenge_id: str) -> Challenge:
        player, body = logged_in(self.request), self.body
        number, opponent = body.get("number"), body.get("opponent")
        options = creating.Options(
            body["mode"],
            body.get("seats"),
            body["undo"],
            body.get("time_limit"),
            challenge_id,
            listed=body["listed"],
        )
        if "game" in body:
            return creating.from_game(player, body["game"], options, opponent)
        if strength := body.get("computer"):
            return creating.against_computer(player, body["suits"], number, options, strength)
        return creating.on_deal(player, body["suits"], number, options, opponent)


class Join(EntryView):
    @endpoint(
        "joinChallenge",
        "Take a seat",
        replies={200: ChallengeJson},
        errors=["not_found", "full", "closed"],
    )
    def post(self, request: Request, id: str) -> Response:
        """This accepts an invitation. In a lobby, each call shows the caller as here for 30 s."""
        challenge = seating.join(logged_in(request), id)
        return self.noting_browser(challenge.contest, Response(challenge_json(challenge)))


class Leave(ApiView):
    @endpoint(
        "leaveChallenge",
        "Give up my seat",
        replies={200: ChallengeJson},
        errors=["not_found", "begun"],
    )
    def post(self, request: Request, id: str) -> Response:
        """It stops a countdown. The challenge is cancelled when its last player leaves."""
        return Response(challenge_json(seating.leave(logged_in(request), id)))


class Decline(ApiView):
    @endpoint(
        "declineChallenge",
        "Decline an invitation",
        replies={200: ChallengeJson},
        errors=["not_found"],
    )
    def post(self, request: Request, id: str) -> Response:
        """The challenge loses that seat. One for two is cancelled if nobody has played yet."""
        return Response(challenge_json(seating.decline(logged_in(request), id)))


class Play(EntryView):
    @endpoint(
        "playChallenge",
        "Get ready, begin or resume",
        replies={200: GameJson, 202: ChallengeJson},
        errors=["not_found", "full", "closed"],
    )
    def post(self, request: Request, id: str) -> Response:
        """Joins if need be. Until a race begins it answers 202 and makes the caller ready for 30 s.
        Otherwise it answers with the caller's one game."""
        player = logged_in(request)
        challenge, game = seating.play(player, id)
        if game is None:
            answer = Response(challenge_json(challenge), 202)
        else:
            now = timezone.now()
            answer = Response(game_json(playing.current(player, game.id, now), now))
        return self.noting_browser(challenge.contest, answer)


class Unready(ApiView):
    @endpoint(
        "unready",
        "Stop being ready",
        replies={200: ChallengeJson},
        errors=["not_found", "begun", "closed"],
    )
    def post(self, request: Request, id: str) -> Response:
        """The caller keeps their seat. Once the countdown has begun it is too late."""
        return Response(challenge_json(seating.unready(logged_in(request), id)))


class Rematch(ApiView):
    @endpoint(
        "rematch",
        "Ask for a rematch",
        replies={200: ChallengeJson, 201: ChallengeJson},
        errors=["not_found", "not_finished", "full", "closed"],
        rate="challenges",
    )
    def post(self, request: Request, id: str) -> Response:
        """It can be asked for once the challenge is decided or finished. The first to ask makes it
        (201): the same terms and seats on a fresh sealed deal, unrated, with everyone else
        invited. Those who ask later join it (200)."""
        player = logged_in(request)
        rematch_id, made = rematches.rematch(player, id)
        return Response(challenge_json(seating.join(player, rematch_id)), 201 if made else 200)
