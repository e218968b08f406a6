from rest_framework import serializers

from server.api.fields import Boolean, Input, Moves
from server.core.limits import MAX_MOVES_IN_ATTEMPT
from spider.cards import SUIT_COUNTS
from spider.puzzles import THEMES


class NextPuzzleQuery(Input):
    suits = serializers.ChoiceField(SUIT_COUNTS, required=False, allow_blank=True)
    theme = serializers.ChoiceField(list(THEMES), required=False, allow_blank=True)


class PuzzleAttempt(Input):
    example = {"moves": ["3-7x2"]}

    moves = Moves(
        most=MAX_MOVES_IN_ATTEMPT,
        required=False,
        help_text="Up to the goal or the first turned card. With none, the caller gives up.",
    )
    seen = Boolean(
        default=False,
        help_text="The caller has seen the answer under another login, so solving gains nothing.",
    )
