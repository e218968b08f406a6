"""Fitting the value network to games by temporal differences: TD(lambda) with AdamW.

Games are too few to fit each row alone. So the rows of a family are fitted as mixtures of smooth
patterns over its axes: what is learned about a buried nine carries over to a buried ten.
"""

from functools import reduce
from itertools import accumulate, pairwise
from typing import Final

import numpy as np
from numpy.typing import NDArray

from benchmarks.player_self_play import Games, uncached_kernel
from spider.compiling import routine
from spider.player import layout
from spider.player.layout import FEATURES, UNITS
from spider.player.network import Weights

Matrix = NDArray[np.float32]

# One matrix holds every parameter: the features' rows, then a bias and an output row that all
# heads share, then each head's own difference from that.
BIAS: Final = FEATURES
SHARED_HEAD: Final = FEATURES + 1
OWN_HEADS: Final = FEATURES + 2
SHAPES: Final = (*layout.FAMILY_SHAPES, (1,), (1,), layout.HEAD_SHAPE)

#: How much of a line's target is the next line's target, rather than the next line's value.
LAMBDA: Final = 0.6
MOMENTUM_STEP: Final = 0.1
VARIANCE_STEP: Final = 0.01
AVERAGE_STEP: Final = 0.01
WEIGHT_DECAY: Final = 0.1
#: Keeps a pattern that is seldom seen from taking a full step on the evidence of one game.
DAMPING: Final = 0.1

# How the variance of a row is shared along an axis: with all, with its neighbours, with none.
COMMON, NEARBY, OWN = 0.15, 0.77, 0.08
#: The share of an axis over which neighbours are alike.
REACH: Final = 0.35


class Learner:
    """The patterns' amounts, the parameters that they add up to, and a running average of those."""

    def __init__(self, random: np.random.Generator) -> None:
        bases = [reduce(np.kron, map(_patterns, shape)) for shape in SHAPES]
        bounds = pairwise(accumulate(map(len, bases), initial=0))
        self._families = [(slice(*rows), basis) for rows, basis in zip(bounds, bases, strict=True)]
        arrays = np.zeros((5, OWN_HEADS + layout.HEADS, UNITS), np.float32)
        self._amounts, self._parameters, self._average, self._momentum, self._variance = arrays
        self._amounts[1:FEATURES] = random.normal(0, 0.01, (FEATURES - 1, UNITS))
        self._amounts[BIAS] = 0.3
        self._amounts[SHARED_HEAD] = np.resize([0.1, -0.1], UNITS)
        self._mix()
        self._average[:] = self._parameters
        self._steps = 0

    def study(self, games: Games, batch: NDArray[np.int64], rate: float, solace: float) -> None:
        """Take one step on a batch of games. A lost game is worth up to `solace`, a won one 1."""
        gradient = np.zeros_like(self._parameters)
        _add_gradients(self._parameters, gradient, games, batch, solace)
        for rows, basis in self._families:
            gradient[rows] = basis.T @ gradient[rows]
        self._steps += 1
        self._momentum += MOMENTUM_STEP * (gradient - self._momentum)
        self._variance += max(VARIANCE_STEP, 1 / self._steps) * (gradient**2 - self._variance)
        self._amounts -= rate * self._momentum / (np.sqrt(self._variance) + DAMPING)
        self._amounts[:FEATURES] *= 1 - rate * WEIGHT_DECAY
        self._amounts[OWN_HEADS:] *= 1 - rate * WEIGHT_DECAY
        self._mix()
        self._average += AVERAGE_STEP * (self._parameters - self._average)

    def weights(self) -> Weights:
        rows = self._average[:FEATURES].copy()
        # Every position has exactly one stage feature, so those rows can carry the bias.
        rows[layout.STAGE : layout.LIFTED] += self._average[BIAS]
        heads = self._average[OWN_HEADS:] + self._average[SHARED_HEAD]
        return Weights(_quantised(rows), _quantised(heads))

    def _mix(self) -> None:
        for rows, basis in self._families:
            self._parameters[rows] = basis @ self._amounts[rows]


def _patterns(size: int) -> Matrix:
    """The patterns along one axis, as columns; the smoother, the larger."""
    distances = abs(np.arange(size)[:, None] - np.arange(size))
    likeness = COMMON + NEARBY * np.exp(-distances / (REACH * size)) + OWN * np.eye(size)
    variances, directions = np.linalg.eigh(likeness)
    return np.asarray(directions * np.sqrt(variances), np.float32)


def _quantised(matrix: Matrix) -> NDArray[np.int16]:
    return np.asarray(np.rint(matrix * layout.WEIGHT_SCALE), np.int16)


@uncached_kernel
def _add_gradients(
    parameters: Matrix, gradient: Matrix, games: Games, batch: NDArray[np.int64], solace: float
) -> None:
    """Add the cross-entropy gradient of each game, working back from its outcome."""
    hidden = np.empty(UNITS, np.float32)
    for game in batch:
        target = 1.0 if games.won[game] else solace * games.progress[game] ** 2
        for line in range(games.lines[game] - 1, -1, -1):
            rows = games.features[game, games.bounds[game, line] : games.bounds[game, line + 1]]
            head = OWN_HEADS + games.heads[game, line]
            value = _forward(parameters, rows, head, hidden)
            _backward(parameters, gradient, rows, head, hidden, value - target)
            target = LAMBDA * target + (1 - LAMBDA) * value


@routine
def _forward(parameters: Matrix, rows: NDArray[np.uint16], head: int, hidden: Matrix) -> float:
    for unit in range(UNITS):
        hidden[unit] = parameters[BIAS, unit]
    for row in rows:
        for unit in range(UNITS):
            hidden[unit] += parameters[row, unit]
    odds = 0.0
    for unit in range(UNITS):
        hidden[unit] = max(hidden[unit], 0)
        odds += hidden[unit] * (parameters[SHARED_HEAD, unit] + parameters[head, unit])
    return float(1 / (1 + np.exp(-odds)))


@routine
def _backward(
    parameters: Matrix,
    gradient: Matrix,
    rows: NDArray[np.uint16],
    head: int,
    hidden: Matrix,
    error: float,
) -> None:
    """Overwrites `hidden` with the error at each unit."""
    for unit in range(UNITS):
        gradient[SHARED_HEAD, unit] += error * hidden[unit]
        gradient[head, unit] += error * hidden[unit]
        output = parameters[SHARED_HEAD, unit] + parameters[head, unit]
        hidden[unit] = error * output * (hidden[unit] > 0)
        gradient[BIAS, unit] += hidden[unit]
    for row in rows:
        for unit in range(UNITS):
            gradient[row, unit] += hidden[unit]
