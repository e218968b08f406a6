from django.http import StreamingHttpResponse
from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response

from server.accounts.authentication import logged_in
from server.accounts.models import Player
from server.api import rates
from server.api.downloads import NDJSON, ndjson_file
from server.api.paging import page
from server.api.views import ApiView, endpoint
from server.deals import services as deals
from server.games import hints, payloads, playing, records, selectors, serializers, starting
from server.games.models import Game
from server.games.payloads import GameJson, game_json


class Games(ApiView):
    @endpoint(
        "createGame",
        "Begin a practice game",
        body=serializers.NewGame,
        replies={201: GameJson},
        errors=["not_found", "sealed", "not_winnable"],
        rate="games",
    )
    def post(self, request: Request) -> Response:
        """Its clock starts at the first move, and it never expires."""
        player = logged_in(request)
        game = self._again(player) if "game" in self.body else self._fresh(player)
        return Response(game_json(game), 201)

    def _again(self, player: Player) -> Game:
        source = selectors.games().filter(id=self.body["game"], player=player).first()
        source = source or playing.ended_game(self.body["game"])
        return starting.practise_from(player, source, self.body["after"])

    def _fresh(self, player: Player) -> Game:
        suits, number = self.body["suits"], self.body.get("number")
        if not self.body["winnable"]:
            return starting.start_practice(player, deals.open_deal(suits, number))
        deal = deals.winnable_deal(suits, number, lambda: rates.spend("solving", player.id))
        return starting.start_practice(player, deal)


class OneGame(ApiView):
    @endpoint("getGame", "My game", replies={200: GameJson}, errors=["not_found"])
    def get(self, request: Request, id: str) -> Response:
        now = timezone.now()
        return Response(game_json(playing.current(logged_in(request), id, now), now))


class GameMoves(ApiView):
    @endpoint(
        "submitMoves",
        "Play moves",
        body=serializers.MoveList,
        replies={200: GameJson},
        errors=["not_found", "stale", "game_over", "refused"],
        rate="moves",
    )
    def post(self, request: Request, id: str) -> Response:
        """The list is stored whole or not at all, and sending it again changes nothing.

        On a sealed deal, a move that deals or turns a card up must be the last of its list.
        """
        now = self.received_at
        game = playing.submit(logged_in(request), id, self.body["after"], self.body["moves"], now)
        return Response(game_json(game, now))


class Resign(ApiView):
    @endpoint("resign", "Resign", replies={200: GameJson}, errors=["not_found"])
    def post(self, request: Request, id: str) -> Response:
        """A game that has ended is unchanged."""
        return Response(game_json(playing.resign(logged_in(request), id, self.received_at)))


class Pause(ApiView):
    @endpoint("pause", "Pause", replies={200: GameJson}, errors=["not_found", "pause_unavailable"])
    def post(self, request: Request, id: str) -> Response:
        """Stops a practice game's clock until the next move."""
        return Response(game_json(playing.pause(logged_in(request), id, self.received_at)))


class Finish(ApiView):
    @endpoint("finish", "Auto-finish", replies={200: GameJson}, errors=["not_found", "not_certain"])
    def post(self, request: Request, id: str) -> Response:
        """Wins a game whose `can_finish` is true. The moves count."""
        return Response(game_json(playing.finish(logged_in(request), id, self.received_at)))


class Hint(ApiView):
    @endpoint(
        "getHint",
        "A hint",
        replies={200: payloads.HintJson},
        errors=["not_found", "hint_unavailable"],
        rate="hints",
    )
    def get(self, request: Request, id: str) -> Response:
        """From visible cards only, in practice games only. It marks the game as assisted."""
        return Response(hints.hint_for(playing.accept_help(logged_in(request), id, timezone.now())))


class Steps(ApiView):
    @endpoint("getSteps", "My undo stack", replies={200: payloads.StepsJson}, errors=["not_found"])
    def get(self, request: Request, id: str) -> Response:
        """Enough to show an undo without waiting for the server."""
        return Response(payloads.steps_json(selectors.own_game(logged_in(request), id)))


class Replay(ApiView):
    @endpoint(
        "getReplay",
        "A replay",
        replies={200: payloads.ReplayJson},
        errors=["not_found", "sealed"],
        public=True,
    )
    def get(self, request: Request, id: str) -> Response:
        """Of any game that has ended, once its deal is open."""
        return Response(payloads.replay_json(playing.ended_game(id)))


class History(ApiView):
    @endpoint(
        "listGames",
        "My games",
        query=serializers.HistoryQuery,
        replies={200: payloads.GamePageJson},
    )
    def get(self, request: Request) -> Response:
        """Newest first. A practice game is listed from its first move."""
        player = logged_in(request)
        playing.expire_overdue(player.games.all())
        games = selectors.history(player)
        if "suits" in self.query:
            games = games.filter(deal__suits=self.query["suits"])
        if "status" in self.query:
            games = games.filter(status=self.query["status"])
        return Response(page(request, self.query, games, game_json))


class HistoryFile(ApiView):
    @endpoint("exportGames", "My games as NDJSON", replies={200: NDJSON}, rate="exports")
    def get(self, request: Request) -> StreamingHttpResponse:
        """One game a line, newest first, each with its `moves` and `times_ms`."""
        return ndjson_file("games.ndjson", records.exported_games(logged_in(request)))


class Records(ApiView):
    @endpoint("getStats", "My records", replies={200: records.RecordsJson})
    def get(self, request: Request) -> Response:
        return Response(records.records(logged_in(request)))
