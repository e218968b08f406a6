"""The memory of one beam search. Compiled code allocates none, so its size is known beforehand."""

from typing import Final, NamedTuple

import numpy as np

from spider.cards import COLUMNS
from spider.solver.candidates import BUCKETS, MOST_MOVES
from spider.solver.costs import COSTS
from spider.solver.encoding import TRAIL
from spider.solver.memory import zeroed
from spider.solver.piles import SUIT_STEP, Integers

#: A position that the search has built. Nodes are numbered in the order of their building.
NODE: Final = np.dtype(
    [
        ("piles", np.int64, (COLUMNS,)),
        ("key", np.int64),  # a hash of the piles
        ("family", np.int32),  # a hash of the columns' breaks, which reversible moves keep
        ("cost", np.int32),
        ("moves", np.int32),
        ("number", np.int32),
    ],
    align=True,
)

SEARCH: Final = np.dtype(
    [
        # Fixed for the whole search.
        ("full_width", np.int64),
        ("shortest", np.bool_),  # go on after a win, for a shorter one
        ("finished_runs", np.bool_),  # the first position may hold a run that is yet to be lifted
        # Fixed for a phase.
        ("phase", np.int64),
        ("phase_start", np.int64),  # the number of its first node
        ("costs", COSTS),
        ("column_keys", np.int64, (COLUMNS,)),
        ("symmetric", np.bool_),  # the order of the columns is ignored
        ("splits", np.bool_),  # part of a run may go onto another suit
        ("fills", np.bool_),  # part of a run may go into an empty column
        # The beam is the nodes from `beam_start` up to `built`.
        ("beam_start", np.int64),
        ("built", np.int64),
        ("width", np.int64),
        ("family_size", np.int64),  # the most nodes of one family in the beam
        ("listed", np.int64),  # how many candidates are in `found`
        ("ceiling", np.int64),  # dearer candidates are not listed
        ("best_cost", np.int64),
        ("stalled", np.int64),  # steps since `best_cost` fell
        # Results.
        ("win", np.int64),
        ("win_moves", np.int64),
        ("work", np.int64),  # in units of about 20 ns, and the same on every machine
        # Scratch space.
        ("columns_of_rank", np.int64, (SUIT_STEP,)),  # a bit for each column with that top rank
        ("bucket_starts", np.int64, (BUCKETS,)),
    ],
    align=True,
)

# How many entries each buffer has for one unit of width.
_RING: Final = 12  # rounded up to a power of two, so up to twice this
_CANDIDATES: Final = 2 * _RING
_TRAIL: Final = 400
_SHELF: Final = 16
_SEEN: Final = 64
_FAMILIES: Final = 4
# What is added to those, which only narrow beams notice.
_SPARE: Final = 2 * MOST_MOVES
_SPARE_FAMILIES: Final = 64

_BYTES_PER_WIDTH: Final = (
    2 * _RING * NODE.itemsize
    + _TRAIL * TRAIL.itemsize
    + (2 * _CANDIDATES + _SHELF) * 8
    + (_SEEN + _FAMILIES) * 4
)
_FIXED_BYTES: Final = 100_000
#: Beyond this, a node's number would not fit in a candidate.
_MOST_WIDTH: Final = 500_000


class Workspace(NamedTuple):
    search: np.ndarray  # one SEARCH
    plan: np.ndarray  # the weights of each phase
    stock: Integers
    shelf: Integers
    nodes: np.ndarray  # the latest nodes, in a ring
    trail: np.ndarray  # how every node was reached
    found: Integers  # candidates
    ranked: Integers  # the same, cheapest first
    seen: np.ndarray  # a lossy set: part of a node's key, over the fewest moves that reached it
    families: np.ndarray  # how many nodes of each family the beam holds


def widest(memory: int) -> int:
    """The greatest width whose workspace fits in so many bytes."""
    return max(1, min((memory - _FIXED_BYTES) // _BYTES_PER_WIDTH, _MOST_WIDTH))


def new_workspace(stock: Integers, plan: np.ndarray, width: int) -> Workspace:
    return Workspace(
        search=zeroed(1, SEARCH),
        plan=plan,
        stock=stock,
        shelf=zeroed(_SHELF * width + _SPARE, np.int64),
        nodes=zeroed(1 << (_RING * width).bit_length(), NODE),
        trail=zeroed(_TRAIL * width + _SPARE, TRAIL),
        found=zeroed(_CANDIDATES * width + _SPARE, np.int64),
        ranked=zeroed(_CANDIDATES * width + _SPARE, np.int64),
        seen=zeroed(_SEEN * width + _SPARE, np.int32),
        families=zeroed(_FAMILIES * width + _SPARE_FAMILIES, np.int32),
    )
