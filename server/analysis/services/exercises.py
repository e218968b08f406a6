"""Second tries at the coach's lessons. Nothing about them is stored."""

from collections.abc import Sequence

from server import searches
from server.accounts.models import Player
from server.analysis.payloads import LessonAttemptJson, coaching_json
from server.core.errors import ApiError, RefusedMove
from server.games.models import Game
from server.games.selectors.moves import moves_and_times
from server.games.services import playing
from server.searches import work
from spider import IllegalMove
from spider.verdict import Refusal
from spider.words import say


def try_lesson(player: Player, game: Game, place: int, tried: Sequence[str]) -> LessonAttemptJson:
    """For an ended game on an open deal."""
    playing.require_fair_help(player, game)
    coaching = coaching_json(game.id)
    lessons = coaching["report"]["lessons"] if coaching["report"] else []
    if coaching["outdated"] or place > len(lessons):
        raise ApiError("not_found", say("That game has no such lesson. Ask the coach first."))
    lesson, start = lessons[place - 1], game.deal.start()
    moves = moves_and_times(game)[0][: lesson["move"]]
    found = searches.run(work.lesson_attempt, start, moves, lesson, tried)
    if isinstance(found, Refusal):
        raise RefusedMove(IllegalMove(found.code, found.message), found.index)
    return {"verdict": found.verdict, "hint": [str(move) for move in found.hint]}
