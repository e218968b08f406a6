"""The order in which a guided search tries positions.

The network judges where a line ends, and knows little of how to get there. The guide adds what
makes a position worth searching on from: room to move, a column that is nearly dug out, a move that
follows up the last one, and being the best yet of its kind.
"""

import json
from functools import cache
from pathlib import Path
from typing import Final

import numpy as np

from spider.cards import COLUMNS
from spider.compiling import inlined, routine
from spider.player.columns import rank
from spider.player.features import set_size
from spider.player.layout import FEW, IN_ORDER
from spider.player.memory import GUIDE, Node, Search, whole

#: `python -m benchmarks.player_guiding` writes it.
GUIDE_FILE: Final = Path(__file__).with_name("guide.json")

#: No column counts as further than this from turning a card.
_FAR: Final = 12
_MIXER: Final = 0x2545F4914F6CDD1D
_BUILT, _LEFT, _SHAPE, _FOCUS, _OPENING = range(5)


@cache
def read_guide() -> tuple[float, ...]:
    """The weights, in the order of the fields of `GUIDE`."""
    weights = json.loads(GUIDE_FILE.read_text(encoding="utf-8"))
    return tuple(weights[name] for name in GUIDE.names or ())


@routine
def promise(search: Search, node: Node, dealing: bool) -> float:
    """The priority of any node but the root. It also sets the node's focus."""
    parent, weights = search.nodes[node.parent], search.guide
    shape = tops = cards = wanted = breaks = 0
    nearest = _FAR
    for place in range(COLUMNS):
        column = search.columns[node.columns[place]]
        shape += column.shape
        tops |= 1 << rank(column.card)
        cards |= 1 << column.card
        wanted |= column.needs
        breaks += column.breaks
        nearest = min(nearest, column.runs + column.breaks + _FAR * (column.down == 0))
    left = search.columns[node.columns[node.source]]
    if left.breaks < search.columns[parent.columns[node.source]].breaks:
        node.focus = node.source
    worth = (
        weights.value * node.value
        + weights.mess * node.mess
        + weights.depth * node.depth
        + weights.breaks * breaks
        + weights.nearest_turn * nearest
        + weights.top_ranks * set_size(tops >> 1)
        + weights.dealing * dealing
        + _moves_at_hand(search, node, tops, cards)
    )
    return float(
        worth
        + _last_move(search, node, tops, cards, wanted)
        + _freshness(search, node, worth, shape, tops)
    )


@inlined
def _moves_at_hand(search: Search, node: Node, tops: int, cards: int) -> float:
    """`tops` and `cards` are the sets of ranks and of cards that top the columns."""
    moves = digs = joins = 0
    for place in range(COLUMNS):
        column = search.columns[node.columns[place]]
        movable = tops >> rank(column.card) + column.run & (column.run > 0)
        moves += movable
        digs += movable & (column.support != IN_ORDER)
        joins += cards >> column.card + column.run & (column.run > 0)
    weights = search.guide
    return float(weights.moves * moves + weights.digs * digs + weights.joins * joins)


@inlined
def _last_move(search: Search, node: Node, tops: int, cards: int, wanted: int) -> float:
    parent, weights = search.nodes[node.parent], search.guide
    giver = search.columns[parent.columns[node.source]]
    left = search.columns[node.columns[node.source]]
    return float(
        weights.gain * (node.value - parent.value)
        + weights.split * (node.count < giver.run)
        + weights.joined * (search.columns[node.columns[node.target]].run > node.count)
        + weights.dug * (giver.shape != left.shape)
        + weights.emptied * (left.height == 0)
        + weights.same_source * (node.source == parent.source)
        + weights.moved_again * (node.source == parent.target)
        + weights.refilled * (node.target == parent.source)
        + weights.from_focus * (node.source == parent.focus)
        + weights.left_movable * (tops >> rank(left.card) + left.run & (left.run > 0))
        + weights.left_joinable * (cards >> left.card + left.run & (left.run > 0))
        + weights.left_wanted * (wanted >> rank(left.card) & 1)
    )


@inlined
def _freshness(search: Search, node: Node, worth: float, shape: int, tops: int) -> float:
    """Independent moves combine in very many ways. This spends the search on new ideas instead."""
    weights = search.guide
    left = search.columns[node.columns[node.source]]
    built = search.columns[node.columns[node.target]]
    focus = search.columns[node.columns[node.focus]]
    built_count, built_record = _tally(search, node, _BUILT, whole(built.key), worth)
    shape_count, shape_record = _tally(search, node, _SHAPE, shape, worth)
    return float(
        weights.built_count * np.log(np.float32(built_count))
        + weights.built_record * built_record
        + weights.shape_count * np.log(np.float32(shape_count))
        + weights.shape_record * shape_record
        + weights.left_record * _tally(search, node, _LEFT, whole(left.key), worth)[1]
        + weights.focus_record * _tally(search, node, _FOCUS, focus.ranks, worth)[1]
        + weights.opening_record
        * _tally(search, node, _OPENING, left.ranks + tops * _MIXER, worth)[1]
    )


@inlined
def _tally(search: Search, node: Node, aspect: int, key: int, worth: float) -> tuple[int, bool]:
    """Count a node among those of this pass that are alike in one aspect and in empty columns.

    Returns how many there are, and whether it is their best. A crowded table forgets some.
    """
    mixed = (key + aspect * FEW + min(node.empty, FEW - 1)) * _MIXER
    tally, tag = search.tallies[mixed >> 40 & search.tally_mask], np.int32(mixed >> 8)
    known = (tally.stamp == search.stamp) & (tally.tag == tag)
    is_best = (not known) | (np.float32(worth) > tally.best)
    tally.stamp, tally.tag = search.stamp, tag
    tally.count = tally.count * known + 1
    tally.best = np.float32(worth) if is_best else tally.best
    return whole(tally.count), is_best
