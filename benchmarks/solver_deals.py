"""The kinds of position that the solver is measured on."""

import random
from collections.abc import Callable
from typing import Final

import spider
from spider import Position
from spider.cards import COLUMNS, RANK
from spider.player import play_out
from spider.shuffle import shuffled

_LAID_OUT: Final = 54
_STOCK: Final = 50
_SPREAD_HEIGHTS: Final = (6, 5, 5, 6, 5, 5, 6, 5, 5, 6)
_CARELESS_MOVES: Final = 40


def spread(suits: int, number: int) -> Position:
    """The layout of some other programs, with six cards in columns 0, 3, 6 and 9."""
    cards = shuffled(suits, number)
    laid = iter(cards)
    columns = tuple(tuple(next(laid) for _ in range(height)) for height in _SPREAD_HEIGHTS)
    down = tuple(height - 1 for height in _SPREAD_HEIGHTS)
    return Position(suits, columns, down, tuple(cards[_LAID_OUT:]))


def midgame(suits: int, number: int) -> Position:
    """A deal after some moves made at random, and one deal from the stock."""
    game, choose = spider.Game(spider.deal(suits, number)), random.Random(number).choice
    while game.move_count < _CARELESS_MOVES and len(moves := game.legal_moves()) > 1:
        game.play(choose([move for move in moves if move is not spider.DEAL]))
    if spider.DEAL in game.legal_moves():
        game.play(spider.DEAL)
    return game.position


def tower(suits: int, number: int) -> Position:
    """All 104 cards in one column, face down but for the last."""
    cards, others = tuple(shuffled(suits, number)), COLUMNS - 1
    return Position(suits, (cards, *[()] * others), (len(cards) - 1, *[0] * others), ())


def beyond_proof() -> Position:
    """A position that is lost but has too many moves to prove so, and uses up any time and memory.

    Every two lies under a king, and two columns hold only aces. Kings need an empty column and aces
    a two, so no column can ever be emptied.
    """
    cards = shuffled(2, 1)
    aces, twos, kings = ([card for card in cards if card[0] == rank] for rank in "A2K")
    rest = [card for card in cards if card[0] not in "A2K"]
    laid, stock = sorted(rest[:-_STOCK], key=RANK.__getitem__, reverse=True), rest[-_STOCK:]
    columns = [
        (two, king, *laid[i::8]) for i, (two, king) in enumerate(zip(twos, kings, strict=True))
    ]
    columns += [tuple(aces[:4]), tuple(aces[4:])]
    return Position(2, tuple(columns), (1,) * COLUMNS, tuple(stock))


def played(suits: int, number: int) -> spider.Game:
    """The built-in player's game on a deal, won or resigned."""
    return play_out(spider.deal(suits, number))


KINDS: Final[dict[str, Callable[[int, int], Position]]] = {
    "deal": spider.deal,
    "spread": spread,
    "midgame": midgame,
    "tower": tower,
}
