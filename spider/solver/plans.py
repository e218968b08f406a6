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


def style_values(style: str) -> np.ndarray:
    """A style as a matrix, with a row for each weight."""
    return np.array([STYLES[style][name] for name in NAMES], np.float64)


def plan_from(values: np.ndarray, deals: int) -> np.ndarray:
    """The plan for a position with so many deals to come."""
    return (_blend(deals) @ values.T).view(WEIGHTS).reshape(-1)


@cache
def plan(style: str, deals: int) -> np.ndarray:
    return plan_from(style_values(style), deals)


@cache
def _blend(deals: int) -> np.ndarray:
    """Each phase's share of a weight's five values."""
    rows = []
    for left in range(deals, 0, -1):
        early = (min(left, _USUAL_DEALS) - 1) / (_USUAL_DEALS - 1)
        rows += [[early, 1 - early, 0, 0, 0], [0, 0, early, 1 - early, 0]]
    return np.array([*rows, [0, 0, 0, 0, 1]], np.float64)
