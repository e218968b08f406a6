"""Positions as the searches take them, and moves as they give them back."""

from collections.abc import Iterable
from itertools import permutations
from typing import Final, NamedTuple

import numpy as np

from spider.cards import COLUMNS, RANK, RANKS, RUN_LENGTH, SUITS
from spider.compiling import inlined
from spider.notation import DEAL, Move, Shift
from spider.position import Position
from spider.solver.piles import EMPTY, SUIT_STEP, Integers

#: A move's code holds its source, target and count in four bits each; these two have no count.
DEAL_CODE: Final = 0
NO_MOVE: Final = 0xFF
MOVE_BITS: Final = 12

#: How a search reached a position: the number of the one before it, and the move's code.
TRAIL: Final = np.dtype([("parent", np.int32), ("move", np.int16)])
NO_PARENT: Final = -1

_CARD_CODES = {card: SUITS.index(card[1]) * SUIT_STEP + rank for card, rank in RANK.items()}
_FINISHED_RUNS = [bytes(_CARD_CODES[rank + suit] for rank in reversed(RANKS)) for suit in SUITS]
_MOVES: dict[int, Move] = {DEAL_CODE: DEAL} | {
    source | target << 4 | count << 8: Shift(source, target, count)
    for source, target in permutations(range(COLUMNS), 2)
    for count in range(1, RUN_LENGTH + 1)
}
_MOVE_CODES = {move: code for code, move in _MOVES.items()}


class Layout(NamedTuple):
    """A position's cards as numbers. `cards` is as `lay_out` takes it; `stock` has a row a deal."""

    cards: Integers
    down: Integers
    stock: Integers
    #: Whether a finished run may lie in a column, as only a loaded position's can.
    finished_runs: bool


def encode_position(position: Position) -> Layout:
    cards = []
    for column in position.columns:
        cards += [_CARD_CODES[card] for card in column]
        cards.append(EMPTY)
    stock = np.array([_CARD_CODES[card] for card in position.stock], np.int64)
    return Layout(
        np.array(cards, np.int64),
        np.array(position.down, np.int64),
        stock.reshape(-1, COLUMNS),
        any(run in bytes(cards) for run in _FINISHED_RUNS),
    )


def encode_moves(moves: Iterable[Move]) -> list[int]:
    return [_MOVE_CODES[move] for move in moves]


def decode_moves(codes: Iterable[int]) -> tuple[Move, ...]:
    return tuple([_MOVES[code] for code in codes if code != NO_MOVE])


def line_to(trail: np.ndarray, last: int) -> tuple[Move, ...]:
    """The moves from a search's first position to the one numbered `last`."""
    parents, moves, codes = trail["parent"], trail["move"], []
    while last != NO_PARENT:
        codes.append(moves.item(last))
        last = parents.item(last)
    return decode_moves(reversed(codes))


@inlined
def shift_code(source: int, target: int, count: int) -> int:
    return source | target << 4 | count << 8


@inlined
def shift_parts(code: int) -> tuple[int, int, int]:
    """A move's source, target and count."""
    return code & 15, code >> 4 & 15, code >> 8 & 15
