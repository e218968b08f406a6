from contextlib import ExitStack
from datetime import datetime
from functools import partial
from typing import Annotated, Any, Literal, NotRequired, TypedDict
from weakref import WeakValueDictionary

from django.utils import timezone, translation

from server.accounts.models import Player, player_topic
from server.api import rates
from server.api.failures import as_api_error
from server.api.fields import validated
from server.api.parsing import parse_object
from server.api.sockets import Protocol
from server.core import lanes
from server.core.errors import ApiError, Outage
from server.core.limits import SHORT_LIST
from server.games.models import Game
from server.games.payloads import GameJson, game_json
from server.games.selectors.games import own_game
from server.games.serializers import MAX_AFTER, MoveList, is_plain_list
from server.games.services import playing, presence
from server.realtime.consumers import StateConsumer
from server.realtime.feeds import Feed, State, Subject, encode


class GameMessageJson(TypedDict):
    type: Literal["game"]
    game: GameJson


class SocketErrorJson(TypedDict):
    code: str
    message: str
    index: NotRequired[Annotated[int, "A refused move's place in the list, from 0."]]
    fields: NotRequired[dict[str, str]]
    retry_after: NotRequired[Annotated[int, "Seconds to wait before trying again."]]
    nothing_changed: NotRequired[bool]


class ErrorMessageJson(TypedDict):
    type: Literal["error"]
    error: SocketErrorJson
    after: Annotated[int | None, "That of the list which is refused."]
    game: Annotated[GameJson | None, "Null if it cannot be read just now."]


class _Watched:
    """A game as its feed last saw it. Only that feed uses it, for one read or change at a time."""

    def __init__(self, game_id: str) -> None:
        self._id = game_id
        self._game: Game | None = None

    def load(self, player: Player) -> State:
        self._game = playing.current(player, self._id, timezone.now())
        return {"type": "game", "game": game_json(self._game)}

    def submit(self, player: Player, body: dict[str, Any], now: datetime) -> State:
        played = body["after"], body["moves"], now, body.get("times_ms")
        game, self._game = self._game, None
        if game:
            game.player.guest = player.guest
        if not (game and playing.play_on(game, *played)):
            game = playing.submit(player, self._id, *played)
        self._game = game
        return {"type": "game", "game": game_json(game, now)}


#: By game and language, as feeds are.
_watched: WeakValueDictionary[tuple[str, str], _Watched] = WeakValueDictionary()


class GameConsumer(StateConsumer):
    """A player's own game. Each `{"after", "moves"}` gets one answer, after the commit."""

    protocol = Protocol([GameMessageJson, ErrorMessageJson], "its player", receives=MoveList)
    private = True
    _game: Game | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with ExitStack() as self._life:
            await super().__call__(scope, receive, send)

    async def connect(self) -> None:
        await super().connect()
        if self.feed and self._game and self._game.heard_at:
            self._life.enter_context(presence.socket_open(self._game.id))

    def subject(self, **path: Any) -> Subject:
        self._game = game = own_game(self.caller, path["id"])
        self._watched = _watched.setdefault((game.id, self.language), _Watched(game.id))
        load = partial(self._watched.load, self.caller)
        topics = (game.topic, game.deal.topic, player_topic(self.caller.id))
        return Subject(game.topic, topics, load, news=_without_clock)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        now, frame = timezone.now(), bytes_data or (text_data or "").encode()
        feed = await self.greeted()
        if feed is None:
            return
        message, short = {}, not lanes.is_long(frame)
        try:
            async with (lanes.SOCKET_MOVES if short else lanes.HEAVY).turn(self.client):
                message = parse_object(frame)
                body = message if is_plain_list(message) else self._validated(message)
                state = await feed.change(self, partial(self._submit, body, now), short=short)
        except Exception as error:
            await self._refuse_list(feed, as_api_error(error), message.get("after"))
        else:
            await self.answer(encode(state))

    def _validated(self, message: dict[str, Any]) -> dict[str, Any]:
        with translation.override(self.language):
            return validated(MoveList, message)

    async def _refuse_list(self, feed: Feed, failure: ApiError, after: object) -> None:
        wait = {"retry_after": failure.retry_after} if failure.retry_after else {}
        after = after if type(after) is int and 0 <= after <= MAX_AFTER else None
        refusal = {"type": "error", "error": self.body_of(failure)["error"] | wait, "after": after}
        try:
            if isinstance(failure, Outage):
                raise failure
            # Through the feed, so that no newer state can slip in between the read and the answer.
            async with lanes.MOVES.turn(self.client):
                state = await feed.change(self, self._current)
        except Exception as error:
            if as_api_error(error).retry_after:
                await self.send(encode(refusal | {"game": None}))
            else:
                self.dismiss()
        else:
            await self.answer(encode(refusal | {"game": state["game"]}))

    def _submit(self, body: dict[str, Any], now: datetime) -> State:
        self.check_login()
        rates.spend("moves", self.caller.id)
        if len(body["moves"]) > SHORT_LIST:
            rates.spend("replayed", self.caller.id, len(body["moves"]))
        return self._watched.submit(self.caller, body, now)

    def _current(self) -> State:
        self.check_login()
        return self._watched.load(self.caller)


def _without_clock(state: State) -> object:
    return state["game"] | {"elapsed_ms": None}
