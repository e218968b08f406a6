from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

import spider
from server.api.fields import DealNumber, Input, Moves, Suits
from server.core.limits import MAX_MOVES_IN_GAME
from server.core.words import worded
from spider.words import say


@extend_schema_field({"type": "object", "required": ["columns"]})
class PositionField(serializers.JSONField):
    def __init__(self, *, allow_hidden: bool = False, **options: Any) -> None:
        super().__init__(**options)
        self.allow_hidden = allow_hidden

    def to_internal_value(self, data: Any) -> Any:
        try:
            return spider.read_position(data, allow_hidden=self.allow_hidden)
        except spider.BadInput as error:
            raise serializers.ValidationError(worded(error.args[0])) from None


class Verification(Input):
    example = {"suits": 2, "number": 1, "moves": ["D", "U"]}

    suits = Suits(required=False, allow_null=True)
    number = DealNumber(required=False, allow_null=True)
    position = PositionField(
        required=False, allow_null=True, help_text="In place of `suits` and `number`."
    )
    moves = Moves(most=MAX_MOVES_IN_GAME)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        suits, number, position = (attrs.get(name) for name in ("suits", "number", "position"))
        if position is None and suits and number:
            return attrs | {"position": spider.deal(suits, number)}
        if position is None or number or suits not in (None, position.suits):
            raise serializers.ValidationError(
                worded(say("Give either suits and number, or position."))
            )
        return attrs
