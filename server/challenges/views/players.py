"""A player's challenges and ratings."""

from rest_framework.request import Request
from rest_framework.response import Response

from server.accounts.authentication import caller, logged_in
from server.accounts.selectors import known_player
from server.api.paging import next_url, page
from server.api.views import ApiView, endpoint
from server.challenges import serializers
from server.challenges.payloads.challenges import ChallengePageJson, challenge_json
from server.challenges.payloads.ratings import (
    HeadToHeadJson,
    LadderJson,
    RatingsJson,
    head_to_head_json,
    ladder_entries,
    rating_json,
    ratings_of,
)
from server.challenges.selectors.challenges import (
    challenge_by_id,
    challenges_of,
    in_phase,
    with_rosters,
)
from server.challenges.selectors.ratings import ladder
from server.challenges.services import lifecycle, seating
from server.core import lanes
from server.core.errors import ApiError
from server.games.models import Game
from server.games.services import contests
from spider.words import say


class MyChallenges(ApiView):
    @endpoint(
        "listChallenges",
        "My challenges",
        query=serializers.MyChallengesQuery,
        replies={200: ChallengePageJson},
        errors=["not_found"],
        lane=lanes.HEAVY,
    )
    def get(self, request: Request) -> Response:
        """Newest first, with the invitations that the caller has not answered."""
        player = logged_in(request)
        mine = challenges_of(player, invited=self.query["invited"])
        lifecycle.catch_up(mine)
        contests.catch_up(Game.objects.filter(contest__challenge__seat__player=player))
        if "status" in self.query:
            mine = in_phase(mine, self.query["status"])
        if "rival" in self.query:
            rival = known_player(self.query["rival"])
            mine = mine.filter(seat__player=rival, seat__game__isnull=False)
        return Response(page(request, self.query, with_rosters(mine), challenge_json))


class Seen(ApiView):
    @endpoint(
        "markSeen", "Take a result out of my inbox", replies={204: None}, errors=["not_found"]
    )
    def post(self, request: Request, id: str) -> Response:
        seating.mark_seen(logged_in(request), challenge_by_id(id).id)
        return Response(status=204)


class Ladder(ApiView):
    @endpoint(
        "getLadder",
        "A ladder",
        query=serializers.LadderQuery,
        replies={200: LadderJson},
        errors=["not_found"],
        public=True,
    )
    def get(self, request: Request, suits: int) -> Response:
        """Ratings from paired challenges between registered players, best first."""
        ratings, player = ladder(suits, self.query["league"]), caller(request)
        count, start = ratings.count(), self.query["offset"]
        mine = ratings.filter(player=player).first() if player else None
        answer = LadderJson(
            entries=ladder_entries(list(ratings[start : start + self.query["limit"]]), start),
            count=count,
            me=rating_json(mine) if mine else None,
            next=next_url(request, self.query, count),
        )
        return Response(answer)


class Ratings(ApiView):
    @endpoint(
        "getRatings",
        "A player's ratings",
        replies={200: RatingsJson},
        errors=["not_found"],
        public=True,
    )
    def get(self, request: Request, username: str) -> Response:
        entries = ratings_of(known_player(username))
        return Response(RatingsJson(entries=entries))


class HeadToHead(ApiView):
    @endpoint(
        "getHeadToHead",
        "The record between two players",
        replies={200: HeadToHeadJson},
        errors=["not_found"],
        public=True,
    )
    def get(self, request: Request, username: str, rival: str) -> Response:
        """Counts only, since a challenge's link is for its own players to share. They can list
        their meetings with `/me/challenges?rival=`."""
        player, other = known_player(username), known_player(rival)
        if player == other:
            raise ApiError("not_found", say("A head-to-head record needs two different players."))
        return Response(head_to_head_json(player, other))
