"""The door between positions and the compiled search. Only visible cards pass through it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from spider.cards import COLUMNS, HIDDEN, RANK, SUIT_COUNTS, SUITS, Card, deck
from spider.errors import BadInput
from spider.notation import DEAL, Move, Shift
from spider.player import search
from spider.player.choosing import choose_ending
from spider.player.columns import column_key
from spider.player.guide import read_guide
from spider.player.layout import FEATURES
from spider.player.lookahead import SAMPLE_PATIENCE
from spider.player.memory import (
    CARD_CODES,
    FACE_DOWN,
    MAX_CANDIDATES,
    MAX_NODES,
    NO_NODE,
    SEARCH,
    SUIT_STEP,
    Search,
)
from spider.player.network import Weights, read_weights
from spider.player.passes import most_nodes
from spider.player.styles import Style
from spider.position import Position

CODES: Final = {HIDDEN: FACE_DOWN} | {
    card: SUITS.index(card[1]) * SUIT_STEP + rank for card, rank in RANK.items()
}
_KEY_RANGE: Final = 2**64


class Planner:
    """A search with memory of its own, for one thread at a time."""

    def __init__(self, style: Style, seed: int = 0, weights: Weights | None = None) -> None:
        self._search = new_search(style, seed, weights or read_weights())

    def line(self, position: Position, avoided: Sequence[Position] = ()) -> list[Move]:
        """The best line that ends by turning a card, dealing or winning; empty if none is found.

        It passes through none of the `avoided` positions, nor any that differs from one only in
        the order of its columns.
        """
        return next(self.lines(position, [int(self._search["seed"])], avoided))

    def lines(
        self, position: Position, seeds: Iterable[int], avoided: Sequence[Position] = ()
    ) -> Iterator[list[Move]]:
        """The `line` of each of these seeds in turn. The planner keeps the last seed."""
        view = position.view()
        cards = encode(card for column in view.columns for card in column)
        heights = np.array([len(column) for column in view.columns], np.int64)
        self._search["variant"] = SUIT_COUNTS.index(view.suits)
        self._search["deals"] = len(view.stock) // COLUMNS
        self._search["unseen"] = _unseen(view, cards)
        keys = _keys(avoided[-MAX_NODES // 2 :])
        for seed in seeds:
            self._search["seed"] = seed % _KEY_RANGE
            ending = choose_ending(self._search, cards, heights, keys)
            yield [] if ending == NO_NODE else self._line_to(ending)

    def _line_to(self, ending: int) -> list[Move]:
        nodes = self._search["nodes"]
        node = nodes[ending]
        backwards: list[Move] = [DEAL] if node["ending"] == search.DEAL else []
        while node["parent"] != NO_NODE:
            backwards.append(Shift(int(node["source"]), int(node["target"]), int(node["count"])))
            node = nodes[node["parent"]]
        return backwards[::-1]


def new_search(style: Style, seed: int, weights: Weights) -> Search:
    """The memory for a search. The system backs only the pages that get used."""
    _check_fit(style)
    memory = np.zeros(1, SEARCH)[0]
    memory["rows"][:FEATURES] = weights.rows
    memory["heads"] = weights.heads
    memory["guide"] = read_guide()
    memory["seed"] = seed % _KEY_RANGE
    for field, value in asdict(style).items():
        memory["style"][field] = value
    return memory


def _check_fit(style: Style) -> None:
    """Compiled code checks no bounds, so a style must not ask for more memory than there is."""
    trial = most_nodes(style.sample_nodes, SAMPLE_PATIENCE * style.sample_nodes, style.polish)
    needed = most_nodes(style.nodes, style.patience, style.polish) + trial
    if min(style.nodes, style.patience, style.sample_nodes) < 1 or needed > MAX_NODES:
        raise BadInput(f"a style must look at between 1 and {MAX_NODES} positions at a time")
    if not 1 <= style.candidates < MAX_CANDIDATES:
        raise BadInput(f"a style must have between 1 and {MAX_CANDIDATES - 1} candidates")
    if not (style.polish >= 0 and style.thrift >= 0):
        raise BadInput("a style must not have a negative polish or thrift")
    if not 0 < style.early_share <= 1:
        raise BadInput("a style must have an early share above 0 and at most 1")


def encode(cards: Iterable[Card]) -> NDArray[np.uint8]:
    return np.array([CODES[card] for card in cards], np.uint8)


def _unseen(view: Position, table: NDArray[np.uint8]) -> NDArray[np.int64]:
    """How many copies of each card are face down or in the stock."""
    unseen = deck_copies(view.suits) - np.bincount(table, minlength=CARD_CODES)
    for suit in view.runs:
        unseen[CODES["A" + suit] : CODES["K" + suit] + 1] -= 1
    unseen[FACE_DOWN] = 0
    if unseen.min() < 0 or unseen.sum() < view.face_down + len(view.stock):
        raise BadInput("the view has cards that its deck does not")
    return unseen


@cache
def deck_copies(suits: int) -> NDArray[np.int64]:
    return np.bincount(encode(deck(suits)), minlength=CARD_CODES)


def _keys(positions: Sequence[Position]) -> NDArray[np.uint64]:
    @cache
    def key(cards: tuple[Card, ...], down: int) -> int:
        return int(column_key(encode((HIDDEN,) * down + cards[down:])))

    sums = [sum(map(key, each.columns, each.down)) % _KEY_RANGE for each in positions]
    return np.array(sums, np.uint64)
