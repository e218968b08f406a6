"""Tunes the order of the expert's search, and rewrites `spider/player/guide.json`.

    python -m benchmarks.player_guiding --seconds 300

Each trial searches one table twice, with the weights changed at random one way and then the
opposite way, and moves them a little towards the side that found the better line. Effort is counted
in positions, so a busy machine does not disturb it. The tables come from `--deals` deals times the
suit count.
"""

import json
import time
from collections.abc import Iterator
from typing import Final

import numpy as np

import spider
from benchmarks.player import deal_options
from spider.odds import logistic
from spider.player.advice.appraising import Appraiser
from spider.player.guide import GUIDE_FILE, read_guide
from spider.player.memory import GUIDE
from spider.player.styles import Style

NAMES: Final = GUIDE.names or ()
#: How far a trial changes a weight. It is less for those that multiply a large number.
SPREAD: Final = 0.3
SPREADS: Final = {
    "value": 0.12,
    "mess": 0.012,
    "depth": 0.007,
    "breaks": 0.09,
    "nearest_turn": 0.06,
    "top_ranks": 0.06,
    "moves": 0.1,
    "digs": 0.12,
    "joins": 0.12,
    "gain": 0.15,
    "built_count": 0.08,
    "shape_count": 0.08,
}
EFFORTS: Final = (400, 800, 1_600, 3_200, 6_400)
#: In log-odds. A table where the game is this certain teaches nothing.
DECIDED: Final = 4.0
#: A difference between two chances of winning counts as so many of these, up to a limit and with
#: diminishing weight, because a few tables would otherwise drown the rest.
USUAL_GAIN: Final = 0.03
LARGEST_GAIN: Final = 4
GAIN_POWER: Final = 0.6


class Searcher(Appraiser):
    def __init__(self, effort: int) -> None:
        super().__init__(Style(nodes=effort, patience=effort, guided=True))
        self._effort = effort

    def chance(self, view: spider.Position, weights: np.ndarray) -> float:
        self._search["guide"] = tuple(weights)
        return logistic(self.best(view))

    def is_stretched_by(self, view: spider.Position) -> bool:
        return abs(self.best(view)) < DECIDED and self._search["node_count"] >= self._effort


def rich_tables(start: spider.Position, searcher: Searcher) -> Iterator[spider.Position]:
    """The tables of one game that have more lines than the searcher can try."""
    game = spider.Game(start)
    while line := searcher.line(view := game.view()):
        if searcher.is_stretched_by(view):
            yield view
        game.play_all(line)


def tune(tables: list[spider.Position], seconds: float, rate: float) -> np.ndarray:
    random, searchers = np.random.default_rng(), [Searcher(effort) for effort in EFFORTS]
    weights = np.array(read_guide())
    spreads = np.array([SPREADS.get(name, SPREAD) for name in NAMES])
    started = time.monotonic()
    while (left := 1 - (time.monotonic() - started) / seconds) > 0:
        view, searcher = tables[random.integers(len(tables))], random.choice(np.array(searchers))
        change = spreads * random.standard_normal(len(NAMES))
        gain = searcher.chance(view, weights + change) - searcher.chance(view, weights - change)
        step = np.sign(gain) * min(abs(gain) / USUAL_GAIN, LARGEST_GAIN) ** GAIN_POWER
        weights += rate * min(1, 2 * left) * step * change
    return weights


def main() -> None:
    parser = deal_options(__doc__, deals=200)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--rate", type=float, default=0.008, help="how far a trial moves a weight")
    options = parser.parse_args()
    searcher = Searcher(1_500)
    tables = [
        view
        for suits in options.suits
        for number in range(options.first, options.first + options.deals * suits)
        for view in rich_tables(spider.deal(suits, number), searcher)
    ]
    weights = tune(tables, options.seconds, options.rate).round(3).tolist()
    GUIDE_FILE.write_text(json.dumps(dict(zip(NAMES, weights, strict=True)), indent=2) + "\n")


if __name__ == "__main__":
    main()
