"""Plans: the weights of each phase of a beam search, which `weights.json` holds.

A style gives each weight five values: for *dig* and for *prepare*, with five deals to come and with
one, and for the last stretch. Phases in between get values in between.
"""

import json
from functools import cache
from importlib.resources import files
from typing import Final

import numpy as np

STYLES: Final[dict[str, dict[str, list[float]]]] = json.loads(
    files(__package__).joinpath("weights.json").read_text(encoding="utf-8")
)

#: Every weight, with how far the tuner and `varied_plan` vary it (one standard deviation).
_SPREADS: Final = {
    # A card that does not continue a run. A `_rank` weight grows with the card's rank.
    "off_suit": 8,  # on the next rank of another suit
    "off_suit_rank": 8,
    "disorder": 8,  # on the wrong rank
    "disorder_rank": 8,
    "uphill": 8,  # and that rank is no higher than its own
    "king_on_card": 15,
    "buried_rank": 8,  # by the rank beneath it
    "buried_ace": 8,
    "base": 8,  # at the bottom of a column
    "base_rank": 8,
    "king_base": 12,
    "face_down": 8,  # on a face-down card
    "face_down_link": 12,  # the percentage of the other weights that then counts too
    # The same card, for each card in the next deal or in a later one.
    "parent_coming": 4,  # one rank higher
    "parent_later": 3,
    "twin_coming": 4,  # of its rank
    "twin_later": 3,
    "buried_wanted": 4,  # that would fit on the card beneath it
    "buried_later": 3,
    # A column's top card, and the card that the next deal puts on it.
    "top_rank": 8,
    "meets_suit": 8,  # the dealt card continues the run
    "meets_rank": 8,  # it fits, but is of another suit
    "meets_stuck": 12,  # it fits, and has no other place
    "meets_higher": 8,
    "top_wanted": 8,  # another dealt card needs the top card
    "top_reached": 12,  # and the dealt card can make way
    # Columns, runs and moves.
    "load": 35,  # approached as a column gets harder to clear
    "half_load": 2.5,  # the load that costs about half of that
    "load_free": 25,  # added if the card dealt there can move on
    "load_king": 35,  # added if it is a king
    "first_empty": 12,
    "empty": 10,
    "long_run": 2,  # grows with the square of a run's length
    "lift": 25,
    "move": 3,
    # The beam. Its sizes are percentages.
    "width": 15,
    "seeds": 15,  # its width when a phase begins
    "family": 25,
    "seed_family": 20,
    "family_growth": 6,
    "slack": 20,  # how much dearer than the last step's worst node a candidate may be
    "patience": 1.2,  # the steps without progress that end a phase
    "symmetric": 1,  # on, unless negative
    "splits": 1,  # likewise
}
NAMES: Final = tuple(_SPREADS)
WEIGHTS: Final = np.dtype([(name, np.float64) for name in NAMES])

_MORE_PATIENCE: Final = 2.5
_FULL_WIDTH: Final = 100
#: For every phase but the last.
_THOROUGH: Final = {
    "splits": 1,
    "symmetric": -1,
    "family": 200,
    "seed_family": 100,
    "family_growth": 50,
}

_USUAL_DEALS: Final = 5
#: The sources of a change: one for each value, one for all five, one for dig and one for prepare.
_SHARING: Final = 0.55 * np.vstack([np.eye(5), [1, 1, 1, 1, 1], [1, 1, 0, 0, 0], [0, 0, 1, 1, 0]])


def style_values(style: str) -> np.ndarray:
    """A style as a matrix, with a row for each weight."""
    return np.array([STYLES[style][name] for name in NAMES], np.float64)


def plan_from(values: np.ndarray, deals: int) -> np.ndarray:
    """The plan for a position with so many deals to come."""
    phases: np.ndarray = _blend(deals) @ values.T
    return phases.view(WEIGHTS).reshape(-1)


@cache
def plan(style: str, deals: int) -> np.ndarray:
    return plan_from(style_values(style), deals)


def varied_plan(style: str, deals: int, variation: int) -> np.ndarray:
    """A plan near the style's own, which is variation 0. The same number gives the same plan."""
    if variation == 0:
        return plan(style, deals)
    return plan_from(style_values(style) + random_change(np.random.default_rng(variation)), deals)


def patient_plan(deals: int, variation: int, *, thorough: bool) -> np.ndarray:
    """A variation of the hard style that stays longer in each phase.

    A `thorough` one also drops the shortcuts that can hide the only win of a cramped deal: it
    splits runs, tells columns apart, and lets families grow.
    """
    weights = varied_plan("hard", deals, variation).copy()
    weights["patience"] = _MORE_PATIENCE * np.maximum(weights["patience"], 1)
    weights["width"] = _FULL_WIDTH
    if thorough:
        for name, value in _THOROUGH.items():
            weights[name][:-1] = value
    return weights


def random_change(random: np.random.Generator) -> np.ndarray:
    """A change to a style, in which the five values of a weight tend to move together."""
    spreads = np.array([[spread] for spread in _SPREADS.values()])
    change: np.ndarray = spreads * (random.standard_normal((len(NAMES), len(_SHARING))) @ _SHARING)
    return change


@cache
def _blend(deals: int) -> np.ndarray:
    """Each phase's share of a weight's five values."""
    rows = []
    for left in range(deals, 0, -1):
        early = (min(left, _USUAL_DEALS) - 1) / (_USUAL_DEALS - 1)
        rows += [[early, 1 - early, 0, 0, 0], [0, 0, early, 1 - early, 0]]
    return np.array([*rows, [0, 0, 0, 0, 1]], np.float64)
