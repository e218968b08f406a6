from contextlib import suppress
from functools import partial

from django.http import StreamingHttpResponse
from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response

from server.accounts.authentication import logged_in
from server.accounts.models import Player
from server.api.downloads import NDJSON, ndjson_file
from server.api.idempotency import create_once
from server.api.paging import page
from server.api.parsing import parse_object
from server.api.views import ApiView, endpoint
from server.core import lanes
from server.core.errors import ApiError
from server.core.lanes import Lane
from server.core.limits import SHORT_LIST
from server.deals.services import deals
from server.games import payloads, serializers
from server.games.models import Game
from server.games.payloads import GameJson, game_json
from server.games.selectors.games import games_in_full, history, own_game
from server.games.selectors.records import RecordsJson, records
from server.games.services import contests, deleting, exporting, hints, playing, presence, starting


def _lane_of_new_game(body: bytes) -> Lane:
    """Playing on from the middle of a game copies its moves."""
    with suppress(ApiError):
        if parse_object(body).get("after"):
            return lanes.HEAVY
    return lanes.ORDINARY


class Games(ApiView):
    @endpoint(
        "createGame",
        "Begin a practice game",
        body=serializers.NewGame,
        replies={201: GameJson},
        errors=["not_found", "sealed", "not_winnable"],
        rate="games",
        lane=_lane_of_new_game,
        keyed=True,
    )
    def post(self, request: Request) -> Response:
        """Its clock starts at the first move, and it never expires."""
        start = self._again if "game" in self.body else self._fresh
        game = create_once(request, games_in_full(), partial(start, logged_in(request)))
        return Response(game_json(game), 201)

    def _again(self, player: Player, game_id: str) -> Game:
        source = games_in_full().filter(id=self.body["game"], player=player).first()
        source = source or playing.ended_game(self.body["game"])
        if after := self.body["after"]:
            self.spend("replayed", min(after, source.move_count))
        return starting.practise_from(player, source, after, game_id)

    def _fresh(self, player: Player, game_id: str) -> Game:
        if position := self.body.get("position"):
            return starting.start_set_up(player, position, game_id)
        suits, number = self.body["suits"], self.body.get("number")
        if not self.body["winnable"]:
            return starting.start_numbered(player, suits, number, game_id)
        self.spend("winnable")
        deal = deals.winnable_deal(suits, number, partial(self.spend, "solving"))
        return starting.start_practice(player, deal, game_id)


class OneGame(ApiView):
    @endpoint("getGame", "My game", replies={200: GameJson}, errors=["not_found"])
    def get(self, request: Request, id: str) -> Response:
        now = timezone.now()
        return Response(game_json(playing.current(logged_in(request), id, now), now))

    @endpoint(
        "deleteGame",
        "Delete a practice game",
        replies={204: None},
        errors=["not_found", "in_contest"],
        lane=lanes.HEAVY,
    )
    def delete(self, request: Request, id: str) -> Response:
        """For good, with its replay. It no longer counts towards what the account may store."""
        deleting.delete_practice_game(logged_in(request), id)
        return Response(status=204)


class GameMoves(ApiView):
    @endpoint(
        "getMoves",
        "My moves so far",
        query=serializers.LogQuery,
        replies={200: payloads.LogJson},
        errors=["not_found"],
        lane=lanes.HEAVY,
    )
    def get(self, request: Request, id: str) -> Response:
        """Undos included. With these, another device can take a game up."""
        game = presence.note(own_game(logged_in(request), id), self.received_at)
        return Response(payloads.log_json(game, self.query["after"]))

    @endpoint(
        "submitMoves",
        "Play moves",
        body=serializers.MoveList,
        replies={200: GameJson},
        errors=["not_found", "stale", "game_over", "refused"],
        rate="moves",
        lane=lanes.MOVES,
    )
    def post(self, request: Request, id: str) -> Response:
        """The list is stored whole or not at all, and sending it again changes nothing.

        On a sealed deal, a move that deals or turns a card up must be the last of its list.
        With `times_ms`, a practice game becomes `self_timed`, and its clock stands at the last one.
        """
        now, moves, times = self.received_at, self.body["moves"], self.body.get("times_ms")
        if len(moves) > SHORT_LIST:
            self.spend("replayed", len(moves))
        game = playing.submit(logged_in(request), id, self.body["after"], moves, now, times)
        return Response(game_json(game, now))


class Resign(ApiView):
    @endpoint("resign", "Resign", replies={200: GameJson}, errors=["not_found"], lane=lanes.MOVES)
    def post(self, request: Request, id: str) -> Response:
        """A game that has ended is unchanged."""
        return Response(game_json(playing.resign(logged_in(request), id, self.received_at)))


class Pause(ApiView):
    @endpoint(
        "pause",
        "Pause",
        replies={200: GameJson},
        errors=["not_found", "pause_unavailable"],
        lane=lanes.MOVES,
    )
    def post(self, request: Request, id: str) -> Response:
        """Stops a practice game's clock until the next move."""
        return Response(game_json(playing.pause(logged_in(request), id, self.received_at)))


class Finish(ApiView):
    @endpoint(
        "finish",
        "Auto-finish",
        replies={200: GameJson},
        errors=["not_found", "not_certain"],
        lane=lanes.MOVES,
    )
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
        lane=lanes.HINTS,
    )
    def get(self, request: Request, id: str) -> Response:
        """From visible cards only, in practice games only. It marks the game as assisted.

        A game from a set-up position has none while its player has a ranked game under way.
        """
        return Response(hints.hint_for(playing.accept_help(logged_in(request), id, timezone.now())))


class Steps(ApiView):
    @endpoint(
        "getSteps",
        "My undo stack",
        replies={200: payloads.StepsJson},
        errors=["not_found"],
        lane=lanes.HEAVY,
    )
    def get(self, request: Request, id: str) -> Response:
        """Enough to show an undo without waiting for the server."""
        game = presence.note(own_game(logged_in(request), id), self.received_at)
        return Response(payloads.steps_json(game))


class Replay(ApiView):
    @endpoint(
        "getReplay",
        "A replay",
        replies={200: payloads.ReplayJson},
        errors=["not_found", "sealed"],
        public=True,
        lane=lanes.HEAVY,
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
        lane=lanes.HEAVY,
    )
    def get(self, request: Request) -> Response:
        """Newest first. A practice game is listed from its first move."""
        player = logged_in(request)
        contests.catch_up(player.games.all())
        games = history(player)
        if "suits" in self.query:
            games = games.filter(deal__suits=self.query["suits"])
        if "status" in self.query:
            games = games.filter(status=self.query["status"])
        return Response(page(request, self.query, games, game_json))


class HistoryFile(ApiView):
    @endpoint(
        "exportGames", "My games as NDJSON", replies={200: NDJSON}, rate="exports", lane=lanes.HEAVY
    )
    def get(self, request: Request) -> StreamingHttpResponse:
        """One game a line, newest first, each with its `moves` and `times_ms`."""
        return ndjson_file("games.ndjson", exporting.exported_games(logged_in(request)))


class Records(ApiView):
    @endpoint("getStats", "My records", replies={200: RecordsJson}, lane=lanes.HEAVY)
    def get(self, request: Request) -> Response:
        player = logged_in(request)
        contests.catch_up(player.games.all())
        return Response(records(player))
