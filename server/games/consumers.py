from datetime import datetime
from functools import partial
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from django.utils import timezone

from server.accounts.models import Player
from server.api import rates
from server.api.failures import as_api_error
from server.api.fields import validated
from server.api.parsing import parse_object
from server.api.sockets import Protocol
from server.core import lanes
from server.core.errors import ApiError, Outage
from server.core.limits import SHORT_LIST
from server.games.payloads import GameJson, game_json
from server.games.selectors.games import own_game
from server.games.serializers import MAX_AFTER, MoveList
from server.games.services import playing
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


class GameConsumer(StateConsumer):
    """A player's own game. Each `{"after", "moves"}` gets one answer, after the commit."""

    protocol = Protocol([GameMessageJson, ErrorMessageJson], "its player", receives=MoveList)
    private = True

    def subject(self, **path: Any) -> Subject:
        self.game_id: str = path["id"]
        game = own_game(self.caller, self.game_id)
        load = partial(_load, self.caller, game.id)
        return Subject(game.topic, (game.topic,), load, news=_without_clock)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        now, frame = timezone.now(), bytes_data or (text_data or "").encode()
        feed = await self.greeted()
        if feed is None:
            return
        message, lane = {}, lanes.HEAVY if lanes.is_long(frame) else lanes.MOVES
        try:
            async with lane.turn(self.client):
                message = parse_object(frame)
                body = validated(MoveList, message)
                state = await feed.change(self, partial(self._submit, body, now))
        except Exception as error:
            await self._refuse_list(feed, as_api_error(error), message.get("after"))
        else:
            await self.answer(encode(state))

    async def _refuse_list(self, feed: Feed, failure: ApiError, after: object) -> None:
        wait = {"retry_after": failure.retry_after} if failure.retry_after else {}
        after = after if type(after) is int and 0 <= after <= MAX_AFTER else None
        refusal = {"type": "error", "error": failure.error | wait, "after": after}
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
        game = playing.submit(
            self.caller, self.game_id, body["after"], body["moves"], now, body.get("times_ms")
        )
        return {"type": "game", "game": game_json(game, now)}

    def _current(self) -> State:
        self.check_login()
        return _load(self.caller, self.game_id)


def _load(player: Player, game_id: str) -> State:
    return {"type": "game", "game": game_json(playing.current(player, game_id, timezone.now()))}


def _without_clock(state: State) -> object:
    return state["game"] | {"elapsed_ms": None}
