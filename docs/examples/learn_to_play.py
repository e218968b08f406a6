"""Learns one-suit Spider from nothing, by the cross-entropy method.

A player scores each legal action by a weighted sum of eight features. Each of 1,024 games is
played with weights of its own, and the next weights are drawn from around the best.
"""

import gymnasium
import numpy as np
from numpy.typing import NDArray

import spider.gym

FEATURES = ["deal", "turn", "clear", "fill", "split", "count", "rank", "luck"]
Numbers = NDArray[np.float64]


def choose(
    seen: dict[str, NDArray[np.int8]], mask: NDArray[np.int8], weights: Numbers, luck: Numbers
) -> NDArray[np.int64]:
    game, action = np.divmod(np.flatnonzero(mask.view(bool)), spider.gym.ACTIONS)
    source, target, count = action // 130 % 10, action // 13 % 10, action % 13 + 1
    moved, uncovered = (seen["cards"][game, source, depth] for depth in (count - 1, count))
    down, is_move = seen["down"][game, source], action != spider.gym.DEAL_ACTION
    of_a_move = [
        (uncovered == 0) & (down > 0),  # turns a card up
        (uncovered == 0) & (down == 0),  # clears a column
        seen["cards"][game, target, 0] == 0,  # fills an empty column
        uncovered == moved + 1,  # splits a run
        count / 13,
        moved / 13,
    ]
    features = np.column_stack([~is_move, *(is_move * of_a_move), np.resize(luck, len(game))])
    order = np.argsort((features * weights[game]).sum(axis=1))
    best = np.zeros(len(mask), np.int64)
    best[game[order]] = action[order]  # A game's best action is written last.
    return best


def learn(games: int = 1024, rounds: int = 15) -> list[float]:
    """The share of games won in each round. Every round has new deals."""
    envs = gymnasium.make_vec(spider.gym.ID, games, suits=1, max_episode_steps=300)
    random = np.random.default_rng(1)
    mean, spread = np.zeros(len(FEATURES)), np.ones(len(FEATURES))
    win_rates = []
    for number in range(rounds):
        weights = random.normal(mean, spread, (games, len(FEATURES)))
        seen, info = envs.reset(seed=number * games)
        runs, playing = np.zeros(games), np.ones(games, bool)
        while playing.any():
            actions = choose(seen, info["action_mask"], weights, random.random(997))
            seen, rewards, terminated, truncated, info = envs.step(actions)
            runs += rewards * playing
            playing &= ~(terminated | truncated)
        best = weights[np.argsort(-runs)[: games // 8]]
        mean, spread = best.mean(axis=0), best.std(axis=0)
        win_rates.append(float(np.mean(runs == 8)))
        print(f"Round {number + 1}: {runs.mean():.2f} runs a game, {win_rates[-1]:.1%} won")
    print(dict(zip(FEATURES, mean.round(1).tolist(), strict=True)))
    return win_rates


if __name__ == "__main__":
    learn()
