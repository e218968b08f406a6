from server.api.fields import Input, Integer, Moves
from server.core.limits import MAX_MOVES_IN_ATTEMPT


class LessonAttempt(Input):
    example = {"lesson": 1, "moves": ["3-7x2"]}

    lesson = Integer(min_value=1, max_value=3, help_text="Its place in the report, from 1.")
    moves = Moves(
        most=MAX_MOVES_IN_ATTEMPT,
        help_text="In place of the move that it blames, up to the first turned card or deal.",
    )
