"""Turns the search's log-odds into the chance that the expert goes on to win."""

import json
from functools import cache
from operator import mul
from pathlib import Path
from typing import Final

from spider.cards import DECK_SIZE
from spider.odds import logistic
from spider.position import Position

#: For each suit count, the weights of `terms`. `python -m benchmarks.coach_fitting` writes it.
CALIBRATION_FILE: Final = Path(__file__).with_name("calibration.json")


def terms(log_odds: float, known: Position) -> tuple[float, float, float]:
    """What the calibration weighs. The expert outplays the search that gives the log-odds, and the
    more cards are still to come, the more often it can."""
    return 1.0, log_odds, (known.face_down + len(known.stock)) / DECK_SIZE


def calibrated(log_odds: float, known: Position) -> float:
    """The chance of a win, given the log-odds of a line from `known`."""
    weights = _calibration()[str(known.suits)]
    return logistic(sum(map(mul, weights, terms(log_odds, known))))


@cache
def _calibration() -> dict[str, list[float]]:
    return dict(json.loads(CALIBRATION_FILE.read_text(encoding="utf-8")))
