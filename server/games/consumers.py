from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any

from django import db
from django.utils import timezone

from server.accounts.models import Player
from server.api import rates
from server.api.failures import as_api_error
from server.api.fields import validated
from server.api.parsing import parse_object
from server.database import in_thread
from server.errors import ApiError
from server.games import playing, selectors
from server.games.payloads import game_json
from server.games.serializers import MAX_AFTER, MoveList
from server.live.feeds import State, Subject, encode
from server.sockets.consumers import StateConsumer


class GameConsumer(StateConsumer):
    """A player's own game. Each `{"after", "moves"}` gets one answer, after the commit."""

    private = True

    def subject(self, **path: Any) -> Subject:
        self.game_id: str = path["id"]
        game = selectors.own_game(self.caller, self.game_id)
        load = partial(_load, self.caller, game.id)
        return Subject(game.topic, (game.topic,), load, news=_without_clock)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        now, message = timezone.now(), {}
        feed = await self.greeted()
        if feed is None:
            return
        try:
            message = parse_object(bytes_data or (text_data or "").encode())
            body = validated(MoveList, message)
            answer = await feed.change(self, partial(self._submit, body, now))
        except Exception as error:
            failure = as_api_error(error)
            if failure.status == 401:
                self.dismiss()
                return
            answer = await in_thread(partial(self._refusal, failure, message.get("after")))
        await self.answer(answer)

    def _submit(self, body: dict[str, Any], now: datetime) -> State:
        self.check_login()
        rates.spend("moves", self.caller.id)
        game = playing.submit(self.caller, self.game_id, body["after"], body["moves"], now)
        return {"type": "game", "game": game_json(game, now)}

    def _refusal(self, failure: ApiError, after: object) -> str:
        game = None
        with suppress(ApiError, db.OperationalError, db.InterfaceError):
            self.check_login()
            game = game_json(playing.current(self.caller, self.game_id, timezone.now()))
        wait = {"retry_after": failure.retry_after} if failure.retry_after else {}
        after = after if type(after) is int and 0 <= after <= MAX_AFTER else None
        return encode(
            {"type": "error", "error": failure.error | wait, "after": after, "game": game}
        )


def _load(player: Player, game_id: str) -> State:
    return {"type": "game", "game": game_json(playing.current(player, game_id, timezone.now()))}


def _without_clock(state: State) -> object:
    return state["game"] | {"elapsed_ms": None}
