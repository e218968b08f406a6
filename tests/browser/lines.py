"""Ways into the positions that the browser tests are about."""

import random
from functools import cache

import spider
from spider import solver


@cache
def winning_line(suits=1, number=1):
    return [str(move) for move in solver.solve(spider.deal(suits, number), seconds=60).moves]


def after(moves, suits=1, number=1):
    game = spider.Game(spider.deal(suits, number))
    game.play_all(moves)
    return game


def until(wanted, suits=1, number=1):
    """The winning line, as far as the first game of which `wanted` holds."""
    game = after([], suits, number)
    for move in winning_line(suits, number):
        game.play(move)
        if wanted(game):
            return [str(move) for move in game.moves]
    raise AssertionError("the line never gets there")


def independent_moves():
    """A first move, and a second that does not need the card that the first turns up."""
    first = spider.parse_move(winning_line()[0])
    view, _ = spider.play(after([]).view(), first)
    return first, spider.legal_moves(view)[0]


def quiet_moves(count):
    """A start on 1-suit deal 1, and `count` moves after it that turn no card up."""
    line, steps = winning_line(), after(winning_line()).steps
    start = next(i for i in range(1, len(line)) if not any(s.reveals for s in steps[i : i + count]))
    return line[:start], line[start : start + count]


@cache
def dead_end(suits=4, number=1):
    """Moves after which no move is left and the stock is empty."""
    rng = random.Random(1)
    while True:
        game = after("DDDDD", suits, number)
        while (moves := game.legal_moves()) and game.move_count < 40:
            game.play(rng.choice(moves))
        if not moves:
            return [str(move) for move in game.moves]


@cache
def long_column(size):
    """A 1-suit deal's number, and moves that pile `size` cards into its first column."""
    for number in range(1, 1000):
        game = after([], 1, number)
        while len(game.position.columns[0]) < size:
            moves = [m for m in game.legal_moves() if m is spider.DEAL or m.target == 0]
            if not moves:
                break
            game.play(moves[0])
        else:
            return number, [str(move) for move in game.moves]
    raise AssertionError("no deal allows it")
