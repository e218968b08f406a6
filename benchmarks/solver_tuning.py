"""Tunes one style of `spider/solver/weights.json`, and rewrites that file.

    python -m benchmarks.solver_tuning quick-4 --seconds 300

Each trial plays one deal twice, with the weights changed at random one way and then the opposite
way, and moves them a little towards the better side. Scores count work, not time, so a busy machine
does not disturb them. Deals up to 1,000,000 are never used: they are kept for measuring.
"""

import argparse
import json
import math
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Final

import numpy as np

import spider
from spider.solver import plans, warm_up
from spider.solver.attempt import attempt
from spider.solver.deadline import Deadline
from spider.solver.encoding import Layout, encode_position
from spider.solver.strategy import FIRST_WIDTH

_FIRST_TUNING_DEAL: Final = 1_000_001
_NO_DEADLINE: Final = Deadline(math.inf)

# In units of work: what an attempt costs in Python, a replayed move, and a beam of width 1.
_ATTEMPT_WORK: Final = 3000
_REPLAY_WORK: Final = 300
_WIDTH_WORK: Final = 2000
#: A deal is given up after the work of this many first beams, and scores as if it took four times
#: that. A fixed score keeps the tuner from learning to fail cheaply.
_PATIENCE: Final = 8

#: A deal is hard if the quick style loses it at both of these widths. Each is tried several times,
#: since finding one costs more than a trial.
_HARD_WIDTHS: Final = (28, 56)
_HARD_TRIALS: Final = 4

#: What a short line scores at worst, by suit count, and how many moves make one point.
_WORST_LINE: Final = {1: 92, 2: 112, 4: 150}
_MOVES_A_POINT: Final = 5
_WORK_SHARE: Final = 0.1

_LARGEST_STEP: Final = 3
#: Switches and shares are kept where a random change still alters them.
_BOUNDS: Final = {"symmetric": (-2, 2), "splits": (-2, 2), "width": (10, 115), "seeds": (10, 115)}


def first_win_score(layout: Layout, plan: np.ndarray, width: float) -> float:
    """The logarithm of the work that doubling beams take to win."""
    most, work = _PATIENCE * _WIDTH_WORK * width, 0
    for doublings in range(_PATIENCE):
        found = attempt(layout, plan, int(width * 2**doublings), _NO_DEADLINE)
        work += found.work + _ATTEMPT_WORK
        if found.line:
            return math.log(min(work, 2 * most) + _REPLAY_WORK * len(found.line))
        if work > most / 2:
            break
    return math.log(4 * most + _REPLAY_WORK * _WORST_LINE[4])


def short_score(layout: Layout, plan: np.ndarray, width: float, suits: int) -> float:
    found = attempt(layout, plan, int(width), _NO_DEADLINE, shortest=True)
    length = min(len(found.line), _WORST_LINE[suits]) if found.line else _WORST_LINE[suits]
    return length / _MOVES_A_POINT + _WORK_SHARE * math.log(found.work)


def tuning_deals(suits: int, hard: bool, random: np.random.Generator) -> Iterator[Layout]:
    while True:
        number = int(random.integers(_FIRST_TUNING_DEAL, spider.MAX_NUMBER))
        layout = encode_position(spider.deal(suits, number))
        quick = plans.plan(f"quick-{suits}", len(layout.stock))
        if not hard:
            yield layout
        elif not any(attempt(layout, quick, width, _NO_DEADLINE).line for width in _HARD_WIDTHS):
            yield from [layout] * _HARD_TRIALS


def tune(style: str, seconds: float, width: int | None, rate: float) -> np.ndarray:
    kind, _, digit = style.partition("-")
    suits, random = int(digit or 4), np.random.default_rng()
    width = width or (FIRST_WIDTH[suits] if kind == "quick" else 64)
    values, deals = plans.style_values(style), tuning_deals(suits, kind == "hard", random)

    def score(layout: Layout, values: np.ndarray, width: float) -> float:
        plan = plans.plan_from(values, len(layout.stock))
        if kind == "short":
            return short_score(layout, plan, width, suits)
        return first_win_score(layout, plan, width)

    started, scores = time.monotonic(), []
    for layout in deals:
        left = 1 - (time.monotonic() - started) / seconds
        if left <= 0:
            break
        change, trial_width = plans.random_change(random), width * 2 ** random.uniform(-0.5, 0.5)
        up, down = (score(layout, values + way * change, trial_width) for way in (1, -1))
        values -= (
            rate * min(1, 2 * left) * np.clip(up - down, -_LARGEST_STEP, _LARGEST_STEP) * change
        )
        for name, bounds in _BOUNDS.items():
            row = values[plans.NAMES.index(name)]
            row[:] = row.clip(*bounds)
        scores.append((up + down) / 2)
    fifths = ", ".join(f"{part.mean():.3f}" for part in np.array_split(np.array(scores), 5))
    print(f"{style}: {len(scores):,} trials, whose fifths scored {fifths}")
    return values


def save(style: str, values: np.ndarray) -> None:
    """Write the file with a line for each weight."""
    file = Path(plans.__file__).with_name("weights.json")
    styles = json.loads(file.read_text(encoding="utf-8"))
    styles[style] = dict(zip(plans.NAMES, values.round(1).tolist(), strict=True))
    blocks = [
        f'  "{name}": {{\n'
        + ",\n".join(f'    "{weight}": {json.dumps(row)}' for weight, row in weights.items())
        + "\n  }"
        for name, weights in styles.items()
    ]
    file.write_text("{\n" + ",\n".join(blocks) + "\n}\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description="Tune one style of the solver's weights.")
    parser.add_argument("style", choices=list(plans.STYLES))
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--width", type=int, help="of the first beam in each trial")
    parser.add_argument("--rate", type=float, default=0.008, help="how far a trial moves a weight")
    given = parser.parse_args()
    warm_up()
    save(given.style, tune(given.style, given.seconds, given.width, given.rate))


if __name__ == "__main__":
    main()
