"""Hints for a stored game."""

from itertools import islice, takewhile

import spider
from server import searches
from server.core.words import worded
from server.games.models import Game
from server.games.payloads import HintJson
from server.games.selectors.moves import undo_stack
from server.searches import work
from spider.lines import REMEMBERED
from spider.words import say


def hint_for(game: Game) -> HintJson:
    if not game.playing:
        return {"moves": [], "reason": worded(say("The game has ended."))}
    moves, reason = searches.run(work.hint, game.position.view(), _views_since_last_reveal(game))
    return {"moves": moves, "reason": worded(reason)}


def _views_since_last_reveal(game: Game) -> list[spider.Position]:
    position, views = game.position, []
    for step in islice(takewhile(lambda s: not s.reveals, undo_stack(game)), REMEMBERED):
        position = spider.take_back(position, step)
        views.append(position.view())
    return views[::-1]
