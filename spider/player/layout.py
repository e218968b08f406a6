"""The shape of the value network: where each family of features starts among its rows.

A family is a table with one row for each combination of a few small numbers. Changing anything
here, or in `spider.player.features`, calls for new weights from `benchmarks/player_training.py`.
"""

from itertools import accumulate
from math import prod
from typing import Final

from spider.cards import COLUMNS, RUN_LENGTH, RUNS_TO_WIN, SUIT_COUNTS, SUITS

UNITS: Final = 64
#: Weights are stored as integers, so that every machine computes the same values.
WEIGHT_SCALE: Final = 512

#: What a run lies on: the table, a face-down card, the next higher rank of another suit, a still
#: higher rank, or a rank that is no higher.
ON_TABLE, ON_FACE_DOWN, IN_ORDER, ON_HIGHER, ON_LOWER = range(5)
SUPPORTS: Final = 5

# How many values each number takes. Larger numbers count as the last value.
RANKS: Final = RUN_LENGTH
BURIALS: Final = 6
DOWNS: Final = 6
RUN_COUNTS: Final = 9
BREAK_COUNTS: Final = 6
DEAL_COUNTS: Final = 6
EMPTY_COUNTS: Final = 5
COPIES: Final = 7
SURPLUSES: Final = 7
CHANCES: Final = 10
FEW: Final = 4

#: The output layer has a head for each suit count, count of deals left, and kind of ending.
HEAD_SHAPE: Final = (len(SUIT_COUNTS), DEAL_COUNTS, 2)
HEADS: Final = prod(HEAD_SHAPE)

FAMILY_SHAPES: Final = (
    (1,),
    (len(SUIT_COUNTS), SUPPORTS),
    (SUPPORTS, BURIALS, RANKS),
    (2, BURIALS, RANKS),
    (2, RANKS),
    (DOWNS, RUN_COUNTS),
    (2, DOWNS, BREAK_COUNTS),
    (RANKS, COPIES),
    (RANKS, SURPLUSES),
    (*HEAD_SHAPE, EMPTY_COUNTS),
    (RUNS_TO_WIN, DEAL_COUNTS),
    (FEW, CHANCES),
    (FEW, CHANCES),
    (FEW, CHANCES),
    (FEW, FEW, FEW),
    (len(SUIT_COUNTS), FEW, RANKS),
    (FEW, FEW, FEW, FEW),
)
(
    NOTHING,
    RUN_SUPPORT,
    RUN_HEAD,
    RUN_FOOT,
    RUN_SIZE,
    COLUMN_RUNS,
    COLUMN_BREAKS,
    UNSEEN_COPIES,
    RANK_SURPLUS,
    STAGE,
    LIFTED,
    CHANCE_OF_HOME,
    CHANCE_OF_FREEING,
    CHANCE_OF_DIGGING,
    MOVES_AT_HAND,
    SUIT_PROGRESS,
    OUTLOOK,
    FEATURES,
) = accumulate(map(prod, FAMILY_SHAPES), initial=0)

#: The row that sums the features which no move between columns can change.
CONTEXT_ROW: Final = FEATURES
#: The rows that sum each stored column's features start here.
COLUMN_ROWS: Final = FEATURES + 1

# A position's value comes from a fixed number of rows, which fill these slots.
OUTLOOK_SLOTS: Final = 0
SUIT_SLOTS: Final = OUTLOOK_SLOTS + COLUMNS
STAGE_SLOT, LIFTED_SLOT, HOME_SLOT, FREEING_SLOT, DIGGING_SLOT, MOVES_SLOT, CONTEXT_SLOT = range(
    SUIT_SLOTS + len(SUITS), SUIT_SLOTS + len(SUITS) + 7
)
COLUMN_SLOTS: Final = CONTEXT_SLOT + 1
TABLE_ROWS: Final = COLUMN_SLOTS + COLUMNS
