"""Fits the coach's chances to the expert's results, in `spider/player/advice/calibration.json`.

    python -m benchmarks.coach_fitting

Run it after any change to the expert or to its networks. It plays `--deals` deals times the suit
count, because games of more suits stay open for longer.
"""

import json
from typing import Final

import numpy as np
from numpy.typing import NDArray

import spider
from benchmarks.coach import opening
from benchmarks.player import deal_options
from spider.coach import warm_up
from spider.lines import last_step
from spider.player import Player
from spider.player.advice.adviser import Adviser
from spider.player.advice.calibration import CALIBRATION_FILE, terms

#: In log-odds. Beyond this a game is decided, and the expert only plays it out.
DECIDED: Final = 4.0
#: Draws the fit towards no correction, as firmly as this many even positions would.
PRIOR: Final = 20.0
NEWTON_STEPS: Final = 20


def samples(start: spider.Position) -> list[tuple[float, ...]]:
    """For each open choice of the expert: the calibration's terms, and the result less later luck.

    Luck is what the real cards were worth, less the mean over those that could have come. Its own
    mean is 0, so taking it off leaves the fit unbiased, and far fewer games are needed.
    """
    game, adviser, expert = opening(start), Adviser(), Player()
    said, lucks = [], []
    decided = False
    while line := expert.choose(view := game.view()):
        game.play_all(line)
        if decided or abs(log_odds := adviser.value(view)) > DECIDED:
            decided = True
            continue
        said.append(terms(log_odds, view))
        lucks.append(adviser.chance(game.view()) - adviser.weigh(*last_step(view, line)))
    return [(*each, game.won - sum(lucks[index:])) for index, each in enumerate(said)]


def fit(rows: NDArray[np.float64]) -> list[float]:
    """The weights of a logistic regression."""
    inputs, results = rows[:, :-1], rows[:, -1]
    neutral, firmness = np.array([0.0, 1.0, 0.0]), PRIOR / 4 * np.eye(3)
    weights = neutral.copy()
    for _ in range(NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        slope = inputs.T @ (results - chances) - firmness @ (weights - neutral)
        curve = inputs.T * (chances * (1 - chances)) @ inputs + firmness
        weights += np.linalg.solve(curve, slope)
    return [round(float(weight), 3) for weight in weights]


def main() -> None:
    options = deal_options(__doc__, deals=40).parse_args()
    warm_up()
    fitted = json.loads(CALIBRATION_FILE.read_text(encoding="utf-8"))
    for suits in options.suits:
        numbers = range(options.first, options.first + options.deals * suits)
        rows = [row for number in numbers for row in samples(spider.deal(suits, number))]
        fitted[str(suits)] = fit(np.array(rows))
        print(f"{suits}-suit: {fitted[str(suits)]} from {len(rows)} positions", flush=True)
    CALIBRATION_FILE.write_text(json.dumps(fitted) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
