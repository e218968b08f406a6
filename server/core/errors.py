"""Every failure that a client can be told of, over REST or a socket."""

from typing import Final, NamedTuple, cast

from server.core.words import worded
from spider import IllegalMove
from spider.words import say


class Failure(NamedTuple):
    status: int
    meaning: str


FAILURES: Final = {
    "invalid": Failure(400, say("The body or a parameter is not what this route takes.")),
    "unauthenticated": Failure(401, say("No valid token or login, or a wrong name or password.")),
    "forbidden": Failure(403, say("The caller may not do this.")),
    "sealed": Failure(403, say("The deal is sealed until its contest closes.")),
    "not_found": Failure(404, say("There is no such thing, or it is not the caller's to see.")),
    "method_not_allowed": Failure(405, say("The route does not take this HTTP method.")),
    "timeout": Failure(408, say("The body did not arrive within 30 seconds.")),
    "stale": Failure(409, say("`after` is not the game's `move_count`.")),
    "game_over": Failure(409, say("The game has ended.")),
    "playing": Failure(409, say("The game has not ended yet.")),
    "closed": Failure(409, say("The contest can no longer be entered.")),
    "full": Failure(409, say("Every seat or place is taken, or the caller has too many of these.")),
    "begun": Failure(409, say("The game or race has already begun.")),
    "not_started": Failure(409, say("The tournament has not started yet.")),
    "too_few_players": Failure(409, say("A race needs at least two players.")),
    "not_finished": Failure(409, say("The challenge has not finished yet.")),
    "in_contest": Failure(409, say("The game is part of a contest.")),
    "key_used": Failure(409, say("What this `Idempotency-Key` made is no longer the caller's.")),
    "pause_unavailable": Failure(409, say("A contest cannot be paused.")),
    "hint_unavailable": Failure(409, say("A contest allows no help.")),
    "not_certain": Failure(409, say("Auto-finish is not certain to win from here.")),
    "not_winnable": Failure(409, say("The solver found no way to win this deal.")),
    "too_large": Failure(
        413, say("The body, the move list, the game or the account is over its limit.")
    ),
    "upgrade_required": Failure(
        426, say("A socket's path was called without a WebSocket upgrade.")
    ),
    "rate_limited": Failure(429, say("Too many requests; wait for `Retry-After` seconds.")),
    "server_error": Failure(500, say("A fault in the server.")),
    "not_ready": Failure(503, say("Not possible just now; try again after `Retry-After` seconds.")),
}

#: The codes of a refused move (422), in the order in which they are checked.
REFUSALS: Final = {
    "past_reveal": "On a sealed deal, a move that deals or turns a card up must end its list.",
    "undo_disabled": "Undo is off in this contest.",
    "bad_notation": "It is not a move: write `3-7x2`, `D` or `U`.",
    "game_over": "An earlier move of the list won the game.",
    "nothing_to_undo": "No move is left to take back.",
    "stock_empty": "All five deals have been made.",
    "empty_column": "A deal needs a card in every column.",
    "same_column": "The source and the target are one column.",
    "not_enough_cards": "The column has too few face-up cards.",
    "not_a_run": "The cards are not a descending run of one suit.",
    "wrong_rank": "The target's top card is not one rank higher.",
}


class ApiError(Exception):
    """A failure with a code from `FAILURES`. `beside` is sent next to `error` in the body."""

    def __init__(
        self, code: str, message: str = "", *, retry_after: int | None = None, **beside: object
    ) -> None:
        super().__init__(code)
        self.status, meaning = FAILURES[code]
        self.error: dict[str, object] = {"code": code, "message": message or meaning}
        self.retry_after = retry_after or (1 if code == "not_ready" else None)
        self.beside = beside
        if code == "not_ready":
            self.error["nothing_changed"] = True

    def body(self) -> dict[str, object]:
        """In the language that is active."""
        return {"error": self.error | {"message": self.message()}, **self.beside}

    def message(self) -> str:
        return worded(cast(str, self.error["message"]))


class Outage(ApiError):
    """The database failed, perhaps in a commit, so the request may or may not have taken effect."""

    def __init__(self) -> None:
        super().__init__("not_ready", say("The database is not available just now."))
        self.error["nothing_changed"] = False


class RefusedMove(ApiError):
    """The move at `index` of a list was refused, so none of the list was stored."""

    def __init__(self, refusal: IllegalMove, index: int) -> None:
        super().__init__("invalid")
        self.status = 422
        self.error = {"code": refusal.code, "message": refusal.message, "index": index}
