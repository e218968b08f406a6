"""Measures the learning environment against the plain engine, in steps a second of CPU time.

    python -m benchmarks.gym
    python -m benchmarks.gym --suits 1 --games 64

Each plays random legal moves, and begins a new deal when an episode ends. A step is a move, then
what the player sees and the legal moves. Shuffling is timed; choosing the moves is not. The three
take turns, so that a busy machine slows them alike.
"""

import argparse
import random
import time
from collections.abc import Iterator
from itertools import islice
from statistics import median

import gymnasium
import numpy as np

import spider
import spider.gym

ROUNDS = 7
#: Steps of one game in a round.
SINGLE_STEPS = 5000


def plain_engine(suits: int) -> Iterator[float]:
    """The seconds of each step. It builds no arrays, only a view and a list of moves."""
    chance = random.Random(1)
    legal: list[spider.Move] = []
    game = spider.Game(spider.deal(suits, 1))
    while True:
        move = chance.choice(legal) if legal and game.move_count < spider.gym.MAX_STEPS else None
        number = chance.randint(1, spider.MAX_NUMBER)
        began = time.process_time()
        if move:
            game.play(move)
        else:
            game = spider.Game(spider.deal(suits, number))
        game.view()
        legal = game.legal_moves()
        yield time.process_time() - began


def single(suits: int) -> Iterator[float]:
    env, chance = gymnasium.make(spider.gym.ID, suits=suits), random.Random(1)
    _, info = env.reset(seed=1)
    while True:
        action = chance.choice(np.flatnonzero(info["action_mask"]).tolist())
        began = time.process_time()
        _, _, terminated, truncated, info = env.step(action)
        if terminated or truncated:
            _, info = env.reset()
        yield time.process_time() - began


def batched(suits: int, games: int) -> Iterator[float]:
    envs, chance = gymnasium.make_vec(spider.gym.ID, games, suits=suits), np.random.default_rng(1)
    _, info = envs.reset(seed=1)
    while True:
        rows, legal = np.divmod(np.flatnonzero(info["action_mask"].view(bool)), spider.gym.ACTIONS)
        order = chance.permutation(len(legal))
        actions = np.zeros(games, np.int64)
        actions[rows[order]] = legal[order]
        began = time.process_time()
        info = envs.step(actions)[-1]
        yield time.process_time() - began


def rate(seconds: Iterator[float], steps: int, games: int = 1) -> float:
    return steps * games / sum(islice(seconds, steps))


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the learning environment's speed.")
    parser.add_argument("--suits", type=int, choices=(1, 2, 4), nargs="+", default=[1, 2, 4])
    parser.add_argument("--games", type=int, default=1024)
    given = parser.parse_args()
    print("Suits  Plain engine  One game   Batched  Batched / plain (lowest to highest round)")
    for suits in given.suits:
        plain, one, many = plain_engine(suits), single(suits), batched(suits, given.games)
        next(many)  # The first step loads the kernel.
        rounds = [
            (
                rate(plain, SINGLE_STEPS),
                rate(one, SINGLE_STEPS),
                rate(many, spider.gym.MAX_STEPS, given.games),
            )
            for _ in range(ROUNDS)
        ]
        engine, alone, together = map(median, zip(*rounds, strict=True))
        ratios = [fast / slow for slow, _, fast in rounds]
        print(
            f"{suits:>5} {engine:>13,.0f} {alone:>9,.0f} {together:>9,.0f}  "
            f"{median(ratios):.0f}x ({min(ratios):.0f} to {max(ratios):.0f})"
        )


if __name__ == "__main__":
    main()
