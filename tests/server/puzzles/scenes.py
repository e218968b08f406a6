"""Puzzles whose every line is known, and games that hold one."""

from functools import cache
from itertools import count

import spider
from server.puzzles.services.pool import row_of
from spider.puzzles import Puzzle, missed
from spider.rules import play
from tests.server.challenges.scenes import resign

#: Column 0 turns a card once its 4 and its 9 have gone. Column 3 turns one at once, onto column 4.
_TOPS = ["9S 4S", "5S", "TS", "QS", "KS", "5S", "KS", "KS", "KS", "2S"]
LINE = ["0-1x1", "0-2x1"]
LONGER = ["0-5x1", "5-1x1", "0-2x1"]


def by_hand(goal="turn", difficulty=0.4, themes=("parking",), **fields):
    """Saves a puzzle. Its goal is reached by `LINE` if that is `turn`, and by nothing otherwise."""
    down = (5, 0, 0, 1, 0, 0, 9, 9, 9, 10)
    columns = tuple(("??",) * n + tuple(tops.split()) for n, tops in zip(down, _TOPS, strict=True))
    view = spider.Position(1, columns, down, ("??",) * 50)
    row = row_of(Puzzle(view, goal, len(LINE), themes, tuple(LINE), difficulty), **fields)
    row.save()
    return row


@cache
def careless_play():
    """The number of a 1-suit deal, and moves on it that miss a puzzle's goal."""
    for number in count(1):
        game = spider.Game(start := spider.deal(1, number))
        while obvious := [
            move for move in game.legal_moves() if play(game.position, move)[1].reveals
        ]:
            game.play(min(obvious, key=lambda move: move is spider.DEAL))
        moves = [str(move) for move in game.moves]
        if not game.won and missed(start, moves):
            return number, moves


def careless_game(caller):
    number, moves = careless_play()
    return resign(caller, caller.move(caller.post("/games", 201, suits=1, number=number), *moves))
