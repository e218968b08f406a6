"""Whether a deal's grade predicts fresh runs.

    python -m benchmarks.difficulty

The fresh runs use seeds that took no part in the grade.
"""

import time
from statistics import StatisticsError, correlation, mean
from typing import Final, NamedTuple

import spider
from benchmarks.player import deal_options, deals
from spider.grades import LABELS
from spider.player import Difficulty, difficulty, warm_up
from spider.player.grading import GAMES, panel_win_rate

FRESH_SEEDS: Final = range(GAMES, GAMES + 12)


class Trial(NamedTuple):
    graded: Difficulty
    seconds: float
    fresh_rate: float


def try_deal(position: spider.Position) -> Trial:
    start = time.process_time()
    graded = difficulty(position)
    return Trial(graded, time.process_time() - start, panel_win_rate(position, FRESH_SEEDS))


def report(trials: list[Trial]) -> None:
    for label in LABELS:
        if fresh := [trial.fresh_rate for trial in trials if trial.graded.label == label]:
            print(f"  {label:9} {len(fresh):3} deals, fresh runs won {mean(fresh):.0%}")
    rates = [trial.graded.win_rate for trial in trials]
    try:
        print(f"  correlation {correlation(rates, [trial.fresh_rate for trial in trials]):.2f}")
    except StatisticsError:
        print("  too few deals to compare")
    print(f"  slowest grade {max(trial.seconds for trial in trials):.1f} s of CPU", flush=True)


def main() -> None:
    options = deal_options(__doc__, deals=150).parse_args()
    warm_up()
    for suits in options.suits:
        print(f"{suits}-suit")
        report([try_deal(position) for position in deals(options, suits)])


if __name__ == "__main__":
    main()
