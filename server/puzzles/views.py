from datetime import date

from rest_framework.request import Request
from rest_framework.response import Response

from server.accounts.authentication import caller, logged_in
from server.api.views import ApiView, endpoint
from server.games.services import playing
from server.puzzles import serializers
from server.puzzles.payloads import (
    GamePuzzlesJson,
    PuzzleAttemptJson,
    PuzzleJson,
    PuzzleRecordJson,
    game_puzzles_json,
    puzzle_json,
    record_json,
)
from server.puzzles.selectors import daily_puzzle, known_puzzle
from server.puzzles.services import attempts, from_games, offers


class NextPuzzle(ApiView):
    @endpoint(
        "getNextPuzzle",
        "My next puzzle",
        query=serializers.NextPuzzleQuery,
        replies={200: PuzzleJson},
        rate="puzzles",
    )
    def get(self, request: Request) -> Response:
        """One near the caller's rating that they have not tried. It stays the same until they
        have. 503 while there is none."""
        player = logged_in(request)
        puzzle = offers.next_puzzle(player, self.query.get("suits"), self.query.get("theme"))
        return Response(puzzle_json(puzzle, player))


class OnePuzzle(ApiView):
    @endpoint("getPuzzle", "A puzzle", replies={200: PuzzleJson}, errors=["not_found"], public=True)
    def get(self, request: Request, id: str) -> Response:
        return Response(puzzle_json(known_puzzle(id), caller(request)))


class DailyPuzzle(ApiView):
    @endpoint(
        "getDailyPuzzle",
        "A day's puzzle",
        replies={200: PuzzleJson},
        errors=["not_found"],
        public=True,
    )
    def get(self, request: Request, date: date) -> Response:
        return Response(puzzle_json(daily_puzzle(date), caller(request)))


class Attempts(ApiView):
    @endpoint(
        "tryPuzzle",
        "Try a puzzle",
        body=serializers.PuzzleAttempt,
        replies={200: PuzzleAttemptJson},
        errors=["not_found", "refused"],
        rate="puzzles",
    )
    def post(self, request: Request, id: str) -> Response:
        """Only the caller's first attempt is rated. A list with a refused move is no attempt."""
        moves, seen = self.body.get("moves", []), self.body["seen"]
        return Response(attempts.attempt(logged_in(request), id, moves, seen=seen))


class Record(ApiView):
    @endpoint("getPuzzleRecord", "My puzzle rating and streak", replies={200: PuzzleRecordJson})
    def get(self, request: Request) -> Response:
        return Response(record_json(logged_in(request)))


class GamePuzzles(ApiView):
    @endpoint(
        "getGamePuzzles",
        "The puzzles found in a game",
        replies={200: GamePuzzlesJson},
        errors=["not_found", "sealed"],
        public=True,
    )
    def get(self, request: Request, id: str) -> Response:
        return Response(game_puzzles_json(playing.ended_game(id).id, caller(request)))

    @endpoint(
        "requestGamePuzzles",
        "Find puzzles in a game",
        replies={200: GamePuzzlesJson, 202: GamePuzzlesJson},
        errors=["not_found", "sealed", "hint_unavailable"],
    )
    def post(self, request: Request, id: str) -> Response:
        """Where did its player miss a goal? For any game that has ended, once its deal is open.

        202 until it is done; then `GET` it.
        """
        player = logged_in(request)
        from_games.ask(player, playing.ended_game(id))
        found = game_puzzles_json(id, player)
        return Response(found, 202 if found["status"] == "waiting" else 200)
