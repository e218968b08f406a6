"""Learns one of the built-in player's networks from self-play, starting from nothing.

    python -m benchmarks.player_training small spider/player/weights.npz
    python -m benchmarks.player_training large spider/player/large_weights.npz

The large network learns to correct the small one, so it must be trained again after that one.
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Final, NamedTuple

import numpy as np

from benchmarks.player_learning import Learner
from benchmarks.player_self_play import Games, play_game, room_for
from spider.cards import SUIT_COUNTS
from spider.player.memory import Search
from spider.player.planner import deck_copies, new_search
from spider.player.styles import Style

#: The suit count of each game in a round.
ROUND: Final = (1,) * 24 + (2,) * 52 + (4,) * 124
THREADS: Final = 2
REMEMBERED_GAMES: Final = 60_000
STEPS_A_ROUND: Final = 24
BATCH: Final = 64
ROUNDS_A_REPORT: Final = 25

#: The value at each share of the rounds, and in a straight line between.
Schedule = Mapping[float, float]


class Course(NamedTuple):
    #: The weights that the player comes with took this many.
    rounds: int
    rate: Schedule
    #: What turning every card is worth without a win. It gives a direction while wins are rare.
    solace: Schedule
    style: Callable[[float], Style]


def _small_style(done: float) -> Style:
    """Plain tidiness plays the first games, until the network knows better."""
    return Style(
        nodes=round(_at(done, {0: 300, 0.5: 400, 1: 700})),
        patience=6_000,
        tidiness=_at(done, {0: 0.02, 0.04: 0.001}),
        curiosity=_at(done, {0: 0.3, 0.04: 0.0}),
        whim=0.05,
    )


def _large_style(done: float) -> Style:
    nodes = round(_at(done, {0: 600, 0.6: 900, 1: 1_800}))
    return Style(nodes, 8_000, whim=0.02, early_share=0.7, guided=True, second_look=0.04)


COURSES: Final = {
    "small": Course(
        1_400,
        {0: 0.001, 0.01: 0.004, 0.5: 0.003, 1: 0.0003},
        {0: 1.0, 0.1: 0.6, 0.5: 0.15, 1: 0.05},
        _small_style,
    ),
    "large": Course(900, {0: 0.0003, 0.05: 0.0015, 0.5: 0.001, 1: 0.0001}, {0: 0.03}, _large_style),
}


def train(network: str, output: Path, rounds: int | None, seed: int) -> None:
    course, large, random = COURSES[network], network == "large", np.random.default_rng(seed)
    learner, games = Learner(random, large=large), room_for(REMEMBERED_GAMES)
    results, rounds = defaultdict(list), rounds or course.rounds
    for number in range(rounds):
        done, played, weights = number / rounds, (number + 1) * len(ROUND), learner.weights()
        networks = (None, weights) if large else (weights, None)
        searches = [new_search(course.style(done), number, *networks) for _ in range(THREADS)]
        for search in searches:
            search["luck"] = random.integers(2**63)
        first = (played - len(ROUND)) % REMEMBERED_GAMES
        with ThreadPoolExecutor(THREADS) as threads:
            list(threads.map(partial(_play_share, games, first), searches, range(THREADS)))
        for game, suits in enumerate(ROUND, first):
            results[suits].append(bool(games.won[game]))
        for _ in range(STEPS_A_ROUND):
            batch = random.integers(min(played, REMEMBERED_GAMES), size=BATCH)
            learner.study(games, batch, _at(done, course.rate), _at(done, course.solace))
        if (number + 1) % ROUNDS_A_REPORT == 0 or number + 1 == rounds:
            rates = " / ".join(f"{mean(results.pop(suits)):.1%}" for suits in SUIT_COUNTS)
            print(f"{played} games, {time.process_time():.0f} s of CPU: won {rates}", flush=True)
            weights = learner.weights()
            np.savez_compressed(output, rows=weights.rows, heads=weights.heads)


def _play_share(games: Games, first: int, search: Search, thread: int) -> None:
    for index in range(thread, len(ROUND), THREADS):
        search["variant"] = SUIT_COUNTS.index(ROUND[index])
        play_game(search, deck_copies(ROUND[index]), games, first + index)


def _at(done: float, schedule: Schedule) -> float:
    return float(np.interp(done, list(schedule), list(schedule.values())))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=COURSES)
    parser.add_argument("output", type=Path, help="the .npz file to write")
    parser.add_argument("--rounds", type=int, help=f"of {len(ROUND)} games")
    parser.add_argument("--seed", type=int, default=1)
    train(**vars(parser.parse_args()))
