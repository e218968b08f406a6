from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response

from server.accounts.authentication import caller, logged_in
from server.analysis import serializers
from server.analysis.payloads import (
    AccuracyTrendJson,
    AnalysisJson,
    CoachingJson,
    LessonAttemptJson,
    OutlookJson,
    PaceJson,
    ParJson,
    ReadingJson,
    ReviewJson,
    accuracy_trend_json,
    analysis_json,
    coaching_json,
    outlook_json,
    pace_json,
    par_json,
    review_json,
)
from server.analysis.services import board, exercises, reading, requests
from server.api.views import ApiView, endpoint
from server.core import lanes
from server.core.errors import ApiError
from server.games.selectors.games import own_game
from server.games.services import playing


class Par(ApiView):
    @endpoint(
        "getPar",
        "The shortest win found for a game's deal",
        replies={200: ParJson},
        errors=["not_found", "sealed", "hint_unavailable"],
        public=True,
    )
    def get(self, request: Request, id: str) -> Response:
        """For a game that has ended, once its deal is open. The search begins as the game ends,
        or else now. While its player has had their share of searches, `status` stays `none`."""
        game = playing.ended_game(id)
        try:
            playing.require_fair_help(game.player, game)
        except ApiError as refusal:  # whose `game` is for its player alone, and anyone may ask here
            raise ApiError("hint_unavailable", refusal.message()) from None
        requests.find_par(game)
        return Response(par_json(game.deal))


class Review(ApiView):
    @endpoint(
        "getReview",
        "A game's review",
        replies={200: ReviewJson},
        errors=["not_found", "sealed"],
        public=True,
    )
    def get(self, request: Request, id: str) -> Response:
        return Response(review_json(playing.ended_game(id).id))

    @endpoint(
        "requestReview",
        "Review a game",
        replies={200: ReviewJson, 202: ReviewJson},
        errors=["not_found", "sealed", "hint_unavailable"],
    )
    def post(self, request: Request, id: str) -> Response:
        """Where could it still be won? For any game that has ended, once its deal is open.

        202 until it is done; follow it on `/ws/games/{id}/review`.
        """
        job = requests.review(logged_in(request), playing.ended_game(id))
        return Response(review_json(id), 200 if job.finished_at else 202)


class Outlook(ApiView):
    @endpoint("getOutlook", "My last outlook", replies={200: OutlookJson}, errors=["not_found"])
    def get(self, request: Request, id: str) -> Response:
        return Response(outlook_json(own_game(logged_in(request), id).id))

    @endpoint(
        "requestOutlook",
        "Can I still win?",
        replies={200: OutlookJson, 202: OutlookJson},
        errors=["not_found", "hint_unavailable"],
    )
    def post(self, request: Request, id: str) -> Response:
        """For a practice game, which it marks as assisted. 202 until it is done; then `GET` it."""
        player = logged_in(request)
        job = requests.outlook(player, playing.accept_help(player, id, timezone.now()))
        return Response(outlook_json(id), 200 if job.finished_at else 202)


class Coach(ApiView):
    @endpoint(
        "getCoaching",
        "The coach's report on a game",
        replies={200: CoachingJson},
        errors=["not_found", "sealed"],
        public=True,
    )
    def get(self, request: Request, id: str) -> Response:
        return Response(coaching_json(playing.ended_game(id).id))

    @endpoint(
        "requestCoaching",
        "Ask the coach",
        replies={200: CoachingJson, 202: CoachingJson},
        errors=["not_found", "sealed", "hint_unavailable"],
    )
    def post(self, request: Request, id: str) -> Response:
        """Judges each choice from the cards that the player had seen by then. For any game that
        has ended, once its deal is open. An `outdated` report is made again.

        202 until it is done; follow it on `/ws/games/{id}/coach`.
        """
        job = requests.coach(logged_in(request), playing.ended_game(id))
        return Response(coaching_json(id), 200 if job.finished_at else 202)


class LessonAttempts(ApiView):
    @endpoint(
        "tryLesson",
        "Try one of the coach's lessons",
        body=serializers.LessonAttempt,
        replies={200: LessonAttemptJson},
        errors=["not_found", "sealed", "hint_unavailable", "refused"],
        rate="hints",
        lane=lanes.HINTS,
    )
    def post(self, request: Request, id: str) -> Response:
        """Says whether other moves beat the one that a lesson blames. Nothing is stored."""
        player, game = logged_in(request), playing.ended_game(id)
        return Response(exercises.try_lesson(player, game, self.body["lesson"], self.body["moves"]))


class Pace(ApiView):
    @endpoint(
        "getPace",
        "Where a game's time went",
        replies={200: PaceJson},
        errors=["not_found", "sealed"],
        public=True,
        lane=lanes.HEAVY,
    )
    def get(self, request: Request, id: str) -> Response:
        """For any game that has ended, once its deal is open. In a tournament, only those who
        played the round are shown the rival."""
        return Response(pace_json(playing.ended_game(id), caller(request)))


class Accuracy(ApiView):
    @endpoint("getAccuracy", "My accuracy", replies={200: AccuracyTrendJson}, lane=lanes.HEAVY)
    def get(self, request: Request) -> Response:
        """In the games that the coach has judged, but for assisted ones."""
        return Response(accuracy_trend_json(logged_in(request)))


class Board(ApiView):
    @endpoint(
        "analyse",
        "Analyse a position",
        body=serializers.AskedPosition,
        replies={200: AnalysisJson, 202: AnalysisJson},
        errors=["hint_unavailable"],
    )
    def post(self, request: Request) -> Response:
        """202 until it is done: send it again. Only a new position counts towards the rate.

        While the caller has a ranked game under way it is refused, with that game.
        """
        analysis = board.ask(logged_in(request), self.body["position"])
        return Response(analysis_json(analysis), 200 if analysis.job.finished_at else 202)


class Readings(ApiView):
    @endpoint(
        "readPosition",
        "Read a position from text",
        body=serializers.PositionText,
        replies={200: ReadingJson},
        public=True,
        rate="analysis",
        lane=lanes.HEAVY,
    )
    def post(self, request: Request) -> Response:
        """As the `spider` command reads a file. If the text has several readings, the answer is a
        `question`. Nothing is stored."""
        return Response(
            reading.read(self.body["text"], self.body.get("suits"), self.body["choices"])
        )
