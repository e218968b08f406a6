from typing import Any, Final, cast

from rest_framework import serializers

from server.analysis.payloads import CHOICES
from server.api.fields import Input, Integer, Moves, Suits, Text
from server.core.limits import MAX_MOVES_IN_ATTEMPT
from server.core.words import worded
from server.deals.serializers import PositionField
from spider import deal, files
from spider.words import say

MAX_TEXT: Final = 20_000
_EXAMPLE: Final = deal(2, 1).view()


class LessonAttempt(Input):
    example = {"lesson": 1, "moves": ["3-7x2"]}

    lesson = Integer(min_value=1, max_value=3, help_text="Its place in the report, from 1.")
    moves = Moves(
        most=MAX_MOVES_IN_ATTEMPT,
        help_text="In place of the move that it blames, up to the first turned card or deal.",
    )


class AskedPosition(Input):
    example = {"position": _EXAMPLE.to_json()}

    position = PositionField(allow_hidden=True, help_text="Any card out of sight may be `??`.")


class PositionText(Input):
    example = {"text": files.format_position(_EXAMPLE)}

    text = Text(max_length=MAX_TEXT, help_text="In any form that the `spider` command reads.")
    suits = Suits(required=False, help_text="Where the text does not say.")
    lines = serializers.ChoiceField([way.value for way in files.Lines], required=False)
    stock_order = serializers.ChoiceField([way.value for way in files.StockOrder], required=False)
    face_down = serializers.ChoiceField([way.value for way in files.FaceDown], required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if files.spelled_length(attrs["text"]) > MAX_TEXT:
            raise serializers.ValidationError(
                worded(say("This has far too many cards for a position."))
            )
        chosen = {name: kind(attrs[name]) for kind, name in CHOICES.items() if name in attrs}
        return attrs | {"choices": files.Choices(**cast(Any, chosen))}
