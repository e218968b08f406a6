"""The value network: the log-odds of winning from a position, as learned from self-play.

It has one hidden layer. A column's features are summed once, when the column is first met, so a
position costs a few dozen additions of short integer rows.
"""

from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spider.cards import COLUMNS
from spider.compiling import routine
from spider.player.features import describe_table, index_unseen, list_column, list_context
from spider.player.layout import (
    COLUMN_ROWS,
    COLUMN_SLOTS,
    CONTEXT_ROW,
    CONTEXT_SLOT,
    DEAL_COUNTS,
    TABLE_ROWS,
    UNITS,
    WEIGHT_SCALE,
)
from spider.player.memory import Node, Search, whole

WEIGHTS_FILE: Final = Path(__file__).with_name("weights.npz")


class Weights(NamedTuple):
    """A row for each feature and each head, in steps of 1 / `WEIGHT_SCALE`."""

    rows: NDArray[np.int16]
    heads: NDArray[np.int16]


@cache
def read_weights(file: Path = WEIGHTS_FILE) -> Weights:
    with np.load(file) as stored:
        return Weights(stored["rows"], stored["heads"])


@routine
def head_for(search: Search, dealing: bool) -> int:
    """The head that judges a table about to be dealt on, or else one where a card is turned."""
    return whole((search.variant * DEAL_COUNTS + min(search.deals, DEAL_COUNTS - 1)) * 2 + dealing)


@routine
def embed_context(search: Search) -> None:
    """Take in the cards out of sight. It must come before `evaluate` whenever they change."""
    index_unseen(search)
    search.listed_count = 0
    list_context(search)
    _sum_listed(search, whole(CONTEXT_ROW))


@routine
def evaluate(search: Search, node: Node, head: int) -> float:
    describe_table(search, node, head)
    search.table_rows[CONTEXT_SLOT] = CONTEXT_ROW
    for place in range(COLUMNS):
        row = COLUMN_ROWS + node.columns[place]
        search.table_rows[COLUMN_SLOTS + place] = row
        column = search.columns[node.columns[place]]
        if not column.embedded:
            search.listed_count = 0
            list_column(search, column)
            _sum_listed(search, row)
            column.embedded = True
    # The casts keep the arithmetic narrow, so that one instruction handles many units.
    output = np.int32(0)
    for unit in range(UNITS):
        total = np.int16(0)
        for slot in range(TABLE_ROWS):
            total = np.int16(total + search.rows[search.table_rows[slot], unit])
        output = np.int32(output + max(total, np.int16(0)) * search.heads[head, unit])
    return float(output) / WEIGHT_SCALE**2


@routine
def _sum_listed(search: Search, row: int) -> None:
    for unit in range(UNITS):
        search.sum[unit] = 0
    for index in range(search.listed_count):
        feature = search.listed[index]
        for unit in range(UNITS):
            search.sum[unit] += search.rows[feature, unit]
    for unit in range(UNITS):
        search.rows[row, unit] = search.sum[unit]
