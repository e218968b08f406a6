"""A player's routes."""

from rest_framework.request import Request
from rest_framework.response import Response

from server.accounts.authentication import logged_in
from server.api.views import ApiView, endpoint
from server.fairplay.views import EntryView
from server.games.payloads import GameJson, game_json
from server.tournaments.payloads.tournaments import TournamentJson, tournament_json
from server.tournaments.services import entering, notices
from server.tournaments.views.watching import TournamentView, acting


class Join(TournamentView):
    @acting("joinTournament", "Enter a tournament", errors=["not_found", "full", "closed"])
    def post(self, request: Request, id: str) -> Response:
        """During a race round, the caller enters at the next. An async round can be played at
        once. Someone of the other league, or who was removed, gets 403."""
        entering.join(logged_in(request), id)
        return self.show(id)


class Leave(TournamentView):
    @acting("leaveTournament", "Leave a tournament", errors=["not_found"])
    def post(self, request: Request, id: str) -> Response:
        """A game that is under way is resigned. The caller keeps their points, and may join
        again."""
        entering.leave(logged_in(request), id)
        return self.show(id)


class Play(TournamentView, EntryView):
    @acting(
        "playTournament",
        "My game of the round",
        replies={200: GameJson, 202: TournamentJson},
        errors=["not_found"],
    )
    def post(self, request: Request, id: str) -> Response:
        """For an entrant. In an async round, the first call starts their clock. While there is no
        game for the caller, even after the end, it answers 202 with the tournament."""
        tournament = self.tournament(id)
        game = entering.play(logged_in(request), tournament)
        if game is None:
            return Response(tournament_json(tournament, self.query["detail"]), 202)
        assert game.contest
        return self.noting_browser(game.contest, Response(game_json(game)))


class Seen(ApiView):
    @endpoint("markTournamentSeen", "Take a tournament's news out of my inbox", replies={204: None})
    def post(self, request: Request, id: str) -> Response:
        notices.mark_seen(logged_in(request), id)
        return Response(status=204)
