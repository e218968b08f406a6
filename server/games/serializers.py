from typing import Any

from rest_framework import serializers

from server.api.fields import Boolean, DealNumber, Id, Input, Integer, Moves, Suits
from server.api.paging import PageQuery
from server.core.limits import MAX_MOVES_IN_LIST, MAX_TIME_MS
from server.core.words import worded
from server.deals.serializers import PositionField
from server.games.models import League, Status
from server.games.selectors.leaderboards import ORDERS
from spider.cards import SUIT_COUNTS
from spider.words import Grouped, say

MAX_AFTER = 2**31 - 1


class NewGame(Input):
    example = {"suits": 2, "number": 1}

    suits = Suits(required=False, help_text="Needed unless `game` or `position` is given.")
    number = DealNumber(required=False, allow_null=True, help_text="Random if left out.")
    winnable = Boolean(default=False, help_text="Only a deal that the solver has won.")
    game = Id(required=False, help_text="Play this game's deal again, if that is open.")
    after = Integer(
        min_value=0,
        max_value=MAX_AFTER,
        default=0,
        help_text="With `game`: play on from this move.",
    )
    position = PositionField(
        required=False,
        allow_null=True,
        help_text="Begin here. Every card must be known, and the game counts for no record.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if position := attrs.get("position"):
            others = any(attrs.get(name) for name in ("game", "number", "winnable", "after"))
            if others or attrs.get("suits", position.suits) != position.suits:
                raise serializers.ValidationError(
                    worded(say("Give either suits and number, or position."))
                )
            if position.won:
                raise serializers.ValidationError(
                    {"position": worded(say("This position is already won."))}
                )
        elif "game" in attrs:
            if "suits" in attrs or attrs.get("number") or attrs["winnable"]:
                raise serializers.ValidationError(
                    worded(say("Give either game, or suits and a number."))
                )
        elif "suits" not in attrs:
            raise serializers.ValidationError({"suits": worded(say("This field is required."))})
        elif attrs["after"]:
            raise serializers.ValidationError(
                {"after": worded(say("It needs a game to play on from."))}
            )
        return attrs


class Times(serializers.ListField):
    child = Integer(min_value=0, max_value=MAX_TIME_MS)

    def to_internal_value(self, data: Any) -> list[int]:
        if not isinstance(data, list) or len(data) > MAX_MOVES_IN_LIST:
            raise serializers.ValidationError(
                worded(say("Must be a list with one time for each move."))
            )
        try:
            times: list[int] = super().to_internal_value(data)
        except serializers.ValidationError:
            rule = worded(
                say(
                    "Each time must be a whole number from 0 to %(most)s.",
                    most=Grouped(MAX_TIME_MS),
                )
            )
            raise serializers.ValidationError(rule) from None
        if times != sorted(times):
            raise serializers.ValidationError(worded(say("The times must never decrease.")))
        return times


class MoveList(Input):
    example = {"after": 0, "moves": ["D"]}

    after = Integer(
        min_value=0, max_value=MAX_AFTER, help_text="The `move_count` that the list builds on."
    )
    moves = Moves(most=MAX_MOVES_IN_LIST, min_length=1)
    times_ms = Times(
        required=False,
        allow_null=True,
        help_text="In practice only: the client's clock at each move, never decreasing.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("times_ms") is not None and len(attrs["times_ms"]) != len(attrs["moves"]):
            raise serializers.ValidationError(
                {"times_ms": worded(say("Give one time for each move."))}
            )
        return attrs


def is_plain_list(body: dict[str, Any]) -> bool:
    """Whether it is one move that `MoveList` would pass unchanged. Asking that costs far more."""
    match body:
        case {"after": after, "moves": [str()]} if len(body) == 2:
            return type(after) is int and 0 <= after <= MAX_AFTER
    return False


class LogQuery(Input):
    after = serializers.IntegerField(
        min_value=0, max_value=MAX_AFTER, default=0, help_text="Leave out this many first moves."
    )


class HistoryQuery(PageQuery):
    suits = serializers.ChoiceField(SUIT_COUNTS, required=False)
    status = serializers.ChoiceField(Status.values, required=False)


class BoardQuery(Input):
    league = serializers.ChoiceField(League.values, default=League.PEOPLE.value)
    order = serializers.ChoiceField(list(ORDERS), default="time")


class BoardPageQuery(BoardQuery, PageQuery):
    pass
