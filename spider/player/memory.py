"""The memory of a search, as numpy records.

Compiled code is handed a record as one pointer, with no reference counting, and knows every
size in advance, which lets it unroll and vectorise the loops.
"""

from collections.abc import Callable
from typing import Any, Final, TypeAlias, cast

import numpy as np

from spider.cards import COLUMNS, DECK_SIZE
from spider.player.layout import FEATURES, FEW, HEADS, TABLE_ROWS, UNITS

#: Type checkers cannot see the fields of a record, so these names only document.
Column: TypeAlias = Any
Node: TypeAlias = Any
Candidate: TypeAlias = Any
Search: TypeAlias = Any
Numbers: TypeAlias = Any

#: Widens a narrow field or a constant. A routine is compiled again for each type that it is given.
whole: Final = cast(Callable[[Any], int], np.int64)

#: A card is `suit * SUIT_STEP + rank`, and so a bit in a 64-bit set of cards.
SUIT_STEP: Final = 16
CARD_CODES: Final = 4 * SUIT_STEP
FACE_DOWN: Final = 0

#: A move makes two columns: the one it leaves behind and the one it builds.
LEFT, BUILT = range(2)
ROLES: Final = 2

NO_NODE: Final = -1

MAX_COLUMNS: Final = 60_000
MAX_NODES: Final = 1 << 19
MAX_TALLIES: Final = 1 << 17
MAX_CANDIDATES: Final = 16
#: The most features that one column, or the cards out of sight, can have.
MAX_LISTED: Final = 5 * DECK_SIZE
#: The copies of a rank are a number of this many bits.
COPY_BITS: Final = 4


def _record(**fields: Any) -> np.dtype[np.void]:
    """End it with a field of 8 bytes. At every call, numpy would spell out any padding there."""
    return np.dtype(list(fields.items()), align=True)


#: The contents of a column: one card on top of a shorter column. Each is stored once.
COLUMN: Final = _record(
    faces=np.int64,  # the set of face-up cards
    links=np.int64,  # the set of cards that lie on the next higher card of their suit
    ranks=np.int64,  # a key that ignores suits
    shape=np.int64,  # the same, without the cards that lie in order on top
    beneath=np.uint16,
    rest=np.uint16,  # what is left without the top run
    stamp=np.int64,  # the search that `record` and `made` belong to
    # By the column's part in the move that made it, and by the position's empty columns:
    record=(np.float32, (ROLES, FEW)),  # the highest priority that it came with
    made=(np.int32, (ROLES, FEW)),  # how often it was made
    needs=np.int16,  # the set of ranks that the column's sequences could move onto
    mess=np.int16,
    card=np.int8,
    height=np.int8,
    down=np.int8,
    run=np.int8,  # cards in the top run
    runs=np.int8,
    breaks=np.int8,  # face-up cards that lie on a face-up card out of order
    support=np.int8,  # what the top run lies on
    embedded=np.bool_,
    in_goal=np.bool_,  # whether a column of the goal begins with these cards
    above=(np.uint16, CARD_CODES),  # the columns that have one more card, 0 where not yet made
    key=np.uint64,
)

#: A position that the search has reached, and the move that led to it.
NODE: Final = _record(
    parent=np.int32,
    value=np.float32,  # log-odds of winning
    worth=np.float32,  # the value as the player's style sees it
    depth=np.int16,
    mess=np.int16,
    ending=np.int8,
    empty=np.int8,
    source=np.int8,
    target=np.int8,
    count=np.int8,
    focus=np.int8,  # the column where the line last undid a break
    columns=(np.uint16, COLUMNS),
    key=np.uint64,
)

#: The fields of `spider.player.styles.Style`.
STYLE: Final = _record(
    nodes=np.int64,
    patience=np.int64,
    candidates=np.int64,
    sample_nodes=np.int64,
    deal_samples=np.int64,
    tidiness=np.float64,
    haste=np.float64,
    curiosity=np.float64,
    whim=np.float64,
    polish=np.float64,
    sure_share=np.float64,
    thrift=np.float64,
    shortcut_nodes=np.int64,
    early_share=np.float64,
    guided=np.int64,
)

#: The weights of `spider.player.guide`, in log-odds of winning.
GUIDE: Final = _record(
    # Of the position:
    value=np.float64,
    mess=np.float64,
    depth=np.float64,
    breaks=np.float64,
    nearest_turn=np.float64,  # the fewest runs and breaks that cover a face-down card
    top_ranks=np.float64,  # how many different ranks top the columns
    dealing=np.float64,
    moves=np.float64,  # top runs that have somewhere to go,
    digs=np.float64,  # those of them that could not come back,
    joins=np.float64,  # and those that could join their suit
    # Of the move that led to it:
    gain=np.float64,  # in value
    split=np.float64,
    joined=np.float64,
    dug=np.float64,
    emptied=np.float64,
    same_source=np.float64,
    moved_again=np.float64,
    refilled=np.float64,
    from_focus=np.float64,
    left_movable=np.float64,  # the run that it uncovered has somewhere to go,
    left_joinable=np.float64,  # could join its suit,
    left_wanted=np.float64,  # or ends in a rank that another needs
    # Among the positions that share something with it, their number's logarithm, and being best:
    built_count=np.float64,
    built_record=np.float64,
    shape_count=np.float64,
    shape_record=np.float64,
    left_record=np.float64,
    focus_record=np.float64,
    opening_record=np.float64,  # the column left behind, together with the top ranks
)

TALLY: Final = _record(tag=np.int32, count=np.int32, best=np.float32, stamp=np.int32)

#: An ending that is being tried against the cards that could come next.
CANDIDATE: Final = _record(
    node=np.int64,
    idea=np.uint64,  # shared by endings that differ only by moves which can be reversed
    wins=np.float64,  # the sum of the chances of winning over the trials
    trials=np.float64,
    score=np.float64,
)

WAITING: Final = _record(priority=np.float32, node=np.int32)

SEARCH: Final = _record(
    sum=(np.int16, UNITS),  # a row in the making
    # The network's first layer, then one row for the context and one sum for each column.
    rows=(np.int16, (FEATURES + 1 + MAX_COLUMNS, UNITS)),
    heads=(np.int16, (HEADS, UNITS)),
    style=STYLE,
    guide=GUIDE,
    seed=np.uint64,
    luck=np.uint64,  # the state of the random draws
    stamp=np.int64,  # differs for every search
    variant=np.int64,  # the index of the suit count in `SUIT_COUNTS`
    deals=np.int64,  # left in the stock
    unseen=(np.int64, CARD_CODES),
    unseen_ranks=(np.int64, SUIT_STEP),
    unseen_count=np.int64,
    unseen_bits=(np.int64, COPY_BITS),  # for each bit, the set of ranks whose count has it
    table_rows=(np.uint32, TABLE_ROWS),
    listed=(np.uint32, MAX_LISTED),  # features waiting to be summed
    listed_count=np.int64,
    column_count=np.int64,
    root=np.int64,  # nodes before this one belong to an outer search
    node_count=np.int64,
    best=np.int64,  # the node of the best ending so far
    # A search has one or more passes, each with limits of its own:
    pass_start=np.int64,  # the number of its first node
    pass_nodes=np.int64,
    pass_patience=np.int64,
    polishes=np.int64,  # passes that began from the best line
    finished=np.bool_,  # whether nothing can better the best line
    every_split=np.bool_,
    # Of the node being expanded:
    has_full_run=np.bool_,
    places_by_top=(np.int64, SUIT_STEP),  # for each rank, the set of columns that it tops
    seen_mask=np.uint64,
    tally_mask=np.int64,
    turn=np.int64,  # the queue whose turn it is
    queue_sizes=(np.int64, COLUMNS),
    # What a trial, which imagines cards, goes back to:
    unseen_before=(np.int64, CARD_CODES),
    deals_before=np.int64,
    kept_columns=np.int64,
    # In a search for a shortcut:
    goal=np.int64,  # the node whose position it heads for; 0 in any other search
    urgency=np.float64,
    goal_supports=(np.int64, CARD_CODES),  # for each card, the set of those it lies on in the goal
    candidate_count=np.int64,
    candidates=(CANDIDATE, MAX_CANDIDATES),
    columns=(COLUMN, MAX_COLUMNS),
    nodes=(NODE, MAX_NODES),
    tallies=(TALLY, MAX_TALLIES),
    seen=(np.uint64, 4 * MAX_NODES),
    queues=(WAITING, (COLUMNS, MAX_NODES)),
)
