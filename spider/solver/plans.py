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
NAMES: Final = tuple(next(iter(STYLES.values())))
WEIGHTS: Final = np.dtype([(name, np.float64) for name in NAMES])

_USUAL_DEALS: Final = 5

#: How far each weight is varied, by the tuner and between beams: one standard deviation.
_SPREADS: Final = {
    "parent_coming": 4,
    "twin_coming": 4,
    "buried_wanted": 4,
    "parent_later": 3,
    "twin_later": 3,
    "buried_later": 3,
    "load_free": 25,
    "load_king": 35,
    "seeds": 15,
    "top_reached": 12,
    "meets_stuck": 12,
    "load": 35,
    "half_load": 2.5,
    "long_run": 2,
    "lift": 25,
    "move": 3,
    "width": 15,
    "family": 25,
    "family_growth": 6,
    "seed_family": 20,
    "symmetric": 1,
    "splits": 1,
    "slack": 20,
    "patience": 1.2,
    "face_down_link": 12,
    "king_on_card": 15,
    "king_base": 12,
    "first_empty": 12,
    "empty": 10,
}
_USUAL_SPREAD: Final = 8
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


def random_change(random: np.random.Generator) -> np.ndarray:
    """A change to a style, in which the five values of a weight tend to move together."""
    spreads = np.array([[_SPREADS.get(name, _USUAL_SPREAD)] for name in NAMES])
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
