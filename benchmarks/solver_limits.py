"""Measures how well the solver keeps its promises: time, memory, Ctrl+C, jobs and reviews.

    python -m benchmarks.solver_limits [deadline] [memory] [interrupt] [jobs] [proofs] [review]

These go by the wall clock, so `jobs` needs two idle cores.
"""

import os
import signal
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count, islice
from statistics import median
from typing import Final

import psutil

import spider
from benchmarks.solver_deals import beyond_proof, played, tower
from spider.solver import review, solve, solve_many, warm_up
from spider.solver.deadline import Deadline
from spider.solver.memory import MEGABYTE
from spider.solver.solving import DEFAULT_MEMORY_MB, solve_by

_LOST_GAMES: Final = 40
_REVIEWED_GAMES: Final = 5


def timed(action: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    started = clock()
    action()
    return clock() - started


def deadline() -> None:
    for name, position in (("no answer", beyond_proof()), ("short", spider.deal(4, 1))):
        for seconds in (0.001, 0.01, 0.1, 1):
            search = partial(solve, position, seconds=seconds, short=True)
            for label, clock in (("wall", time.perf_counter), ("CPU", time.thread_time)):
                shares = [timed(search, clock) / seconds for _ in range(min(20, int(2 / seconds)))]
                usual, most = median(shares), max(shares)
                print(f"{name}, {seconds} s, {label}: median {usual:.0%}, at most {most:.0%}")


def use_up(memory_mb: int) -> None:
    """Reach the widest beam by shortening a line, and the largest proof on a hard endgame."""
    for position, seconds in ((spider.deal(4, 1), 8), (tower(1, 100_005), 4)):
        solve_by(Deadline(seconds, time.thread_time), position, short=True, memory_mb=memory_mb)


def memory() -> None:
    process = psutil.Process()
    print(f"before: {process.memory_info().rss // MEGABYTE} MB")
    for cap in (128, DEFAULT_MEMORY_MB):
        search = threading.Thread(target=use_up, args=[cap])
        search.start()
        peak = 0
        while search.is_alive():
            peak = max(peak, process.memory_info().rss)
            search.join(0.005)
        after = process.memory_info().rss
        print(f"memory_mb={cap}: peak {peak // MEGABYTE} MB, then {after // MEGABYTE} MB")


def interrupt() -> None:
    delay = 3
    for jobs in (1, 2):
        threading.Timer(delay, os.kill, [os.getpid(), signal.SIGINT]).start()
        started = time.perf_counter()
        with suppress(KeyboardInterrupt):
            list(solve_many([beyond_proof()] * 2, seconds=60, jobs=jobs))
        print(f"jobs={jobs}: stopped {time.perf_counter() - started - delay:.3f} s after Ctrl+C")


def jobs() -> None:
    for suits in (4, 1):
        deals = [spider.deal(suits, number) for number in range(100_001, 101_001)]
        one, two = (timed(partial(list, solve_many(deals, jobs=jobs))) for jobs in (1, 2))
        print(f"{suits} suits: {one:.1f} s with one job, {two:.1f} s with two ({one / two:.2f}x)")


def lost_games() -> Iterator[spider.Game]:
    return (game for number in count(100_001) if not (game := played(4, number)).won)


def proofs() -> None:
    games = islice(lost_games(), _LOST_GAMES)
    found = [solve_by(Deadline(3, time.thread_time), game.position) for game in games]
    times = sorted(1000 * solution.seconds for solution in found)
    print(f"last positions of lost games: {dict(Counter(s.status for s in found))}")
    print(f"median {median(times):.1f} ms, nine in ten within {times[len(times) * 9 // 10]:.1f} ms")


def reviews() -> None:
    verdicts: Counter[str] = Counter()
    times = []
    for game in islice(lost_games(), _REVIEWED_GAMES):
        started = time.perf_counter()
        verdicts.update(review(game.start, game.moves).verdicts)
        times.append(time.perf_counter() - started)
    print(f"positions of lost games: {dict(verdicts)}")
    print(f"median {median(times):.1f} s a game, at most {max(times):.1f} s")


CHECKS: Final = {
    "deadline": deadline,
    "memory": memory,
    "interrupt": interrupt,
    "jobs": jobs,
    "proofs": proofs,
    "review": reviews,
}

if __name__ == "__main__":
    warm_up()
    for name in sys.argv[1:] or CHECKS:
        print(f"== {name}")
        CHECKS[name]()
