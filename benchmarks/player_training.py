"""Learns the built-in player's weights from self-play, starting from nothing.

python -m benchmarks.player_training spider/player/weights.npz
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from statistics import mean
from typing import Final

import numpy as np

from benchmarks.player_learning import Learner
from benchmarks.player_self_play import Games, play_game, room_for
from spider.cards import SUIT_COUNTS
from spider.player.memory import Search
from spider.player.planner import deck_copies, new_search
from spider.player.styles import Style

#: The suit count of each game in a round.
ROUND: Final = (1,) * 24 + (2,) * 52 + (4,) * 124
REMEMBERED_GAMES: Final = 60_000
STEPS_A_ROUND: Final = 24
BATCH: Final = 64
ROUNDS_A_REPORT: Final = 25

#: The weights that the player comes with took this many rounds.
DEFAULT_ROUNDS: Final = 1400

# Schedules: the value at each share of the rounds, and in a straight line between.
RATE: Final = {0: 0.001, 0.01: 0.004, 0.5: 0.003, 1: 0.0003}
#: What turning every card is worth without a win. It gives a direction while wins are rare.
SOLACE: Final = {0: 1.0, 0.1: 0.6, 0.5: 0.15, 1: 0.05}
NODES: Final = {0: 300, 0.5: 400, 1: 700}
#: Plain tidiness plays the first games, until the network knows better.
TIDINESS: Final = {0: 0.02, 0.04: 0.001}
CURIOSITY: Final = {0: 0.3, 0.04: 0.0}
WHIM: Final = 0.05
PATIENCE: Final = 6_000


def train(output: Path, rounds: int, seed: int) -> None:
    random = np.random.default_rng(seed)
    learner, games = Learner(random), room_for(REMEMBERED_GAMES)
    results = defaultdict(list)
    for number in range(rounds):
        done, played = number / rounds, (number + 1) * len(ROUND)
        search = new_search(_style(done), number, learner.weights())
        search["luck"] = random.integers(2**63)
        for game, suits in enumerate(ROUND, played - len(ROUND)):
            results[suits].append(_play(search, suits, games, game % REMEMBERED_GAMES))
        for _ in range(STEPS_A_ROUND):
            batch = random.integers(min(played, REMEMBERED_GAMES), size=BATCH)
            learner.study(games, batch, _at(done, RATE), _at(done, SOLACE))
        if (number + 1) % ROUNDS_A_REPORT == 0 or number + 1 == rounds:
            rates = " / ".join(f"{mean(results.pop(suits)):.1%}" for suits in SUIT_COUNTS)
            print(f"{played} games, {time.process_time():.0f} s of CPU: won {rates}", flush=True)
            weights = learner.weights()
            np.savez_compressed(output, rows=weights.rows, heads=weights.heads)


def _play(search: Search, suits: int, games: Games, game: int) -> bool:
    search["variant"] = SUIT_COUNTS.index(suits)
    play_game(search, deck_copies(suits), games, game)
    return bool(games.won[game])


def _style(done: float) -> Style:
    return Style(
        nodes=round(_at(done, NODES)),
        patience=PATIENCE,
        tidiness=_at(done, TIDINESS),
        curiosity=_at(done, CURIOSITY),
        whim=WHIM,
    )


def _at(done: float, schedule: Mapping[float, float]) -> float:
    return float(np.interp(done, list(schedule), list(schedule.values())))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the .npz file to write")
    parser.add_argument("--rounds", type=int, default=DEFAULT_ROUNDS, help=f"of {len(ROUND)} games")
    parser.add_argument("--seed", type=int, default=1)
    train(**vars(parser.parse_args()))
