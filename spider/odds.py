"""Chances, from 0 to 1, and their log-odds."""

from math import log, tanh
from typing import Final

#: A search that finds no way on is not quite proof of a loss.
DOUBT: Final = 0.00002


def logistic(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2


def logit(chance: float) -> float:
    chance = min(max(chance, DOUBT), 1 - DOUBT)
    return log(chance / (1 - chance))
