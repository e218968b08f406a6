"""Turns the search's log-odds into the chance that the expert goes on to win."""

import json
from functools import cache
from math import log, tanh
from pathlib import Path
from typing import Final

#: For each suit count, a shift and a slope. `python -m benchmarks.coach_fitting` writes it.
CALIBRATION_FILE: Final = Path(__file__).with_name("calibration.json")
#: A search that finds no way on is not quite proof of a loss.
DOUBT: Final = 0.0005


def logistic(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2


def logit(chance: float) -> float:
    chance = min(max(chance, DOUBT), 1 - DOUBT)
    return log(chance / (1 - chance))


def calibrated(log_odds: float, suits: int) -> float:
    shift, slope = _calibration()[str(suits)]
    return logistic(shift + slope * log_odds)


@cache
def _calibration() -> dict[str, list[float]]:
    return dict(json.loads(CALIBRATION_FILE.read_text(encoding="utf-8")))
