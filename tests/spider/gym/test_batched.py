"""The compiled form against Gymnasium's own batch of single environments, on the plain engine."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode

import spider
from spider.gym import ACTIONS, ID, action_of, kernel
from spider.gym.batched import SpiderVectorEnv
from spider.gym.encoding import CODES, MOST_FACE_UP, observation_of
from spider.solver import solve


class Pair:
    """Calls both, and requires equal answers, down to their types."""

    def __init__(self, games, mode=AutoresetMode.NEXT_STEP, **settings):
        self.ours = gymnasium.make_vec(ID, games, autoreset_mode=mode, **settings)
        self.theirs = gymnasium.make_vec(ID, games, "sync", {"autoreset_mode": mode}, **settings)

    def reset(self, seed=None, **options):
        return self._same(lambda envs: envs.reset(seed=seed, options=dict(options)))

    def step(self, actions):
        return self._same(lambda envs: envs.step(actions))

    def _same(self, call):
        ours, theirs = call(self.ours), call(self.theirs)
        assert data_equivalence(ours, theirs, exact=True)
        masks = self.ours.action_masks()
        assert data_equivalence(masks, np.stack(self.theirs.call("action_masks")), exact=True)
        assert np.array_equal(masks, ours[-1]["action_mask"]) or not ours[-1]["_action_mask"].all()
        return ours


def mostly_legal(masks, random):
    actions = (masks * random.random(masks.shape)).argmax(axis=1)
    return np.where(
        random.random(len(masks)) < 0.1, random.integers(0, ACTIONS, len(masks)), actions
    )


@pytest.mark.parametrize(
    ("suits", "mode"),
    [(1, AutoresetMode.NEXT_STEP), (2, AutoresetMode.SAME_STEP), (4, AutoresetMode.NEXT_STEP)],
)
def test_random_play_across_episodes(suits, mode):
    pair, random = Pair(8, mode, suits=suits, max_episode_steps=90), np.random.default_rng(suits)
    assert isinstance(pair.ours, SpiderVectorEnv)
    info, endings = pair.reset(seed=5)[-1], np.zeros(2, int)
    for _ in range(300):
        seen, _, terminated, truncated, info = pair.step(mostly_legal(info["action_mask"], random))
        endings += terminated.sum(), truncated.sum()
    assert endings.all()
    assert seen in pair.ours.observation_space
    pair.reset()


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_whole_wins_and_the_deals_after_them(suits):
    pair = Pair(3, suits=suits)
    pair.reset(seed=[7, 1, 99])
    lines = [solve(spider.deal(suits, int(n)), seconds=120).moves for n in pair.ours.numbers]
    wins = 0
    for step in range(max(map(len, lines)) + 1):
        info = pair.step([action_of(line[step % len(line)]) for line in lines])[-1]
        wins += info["won"].sum()
    assert wins == 3


def test_resetting_by_hand():
    pair = Pair(3, AutoresetMode.DISABLED, max_episode_steps=2)
    first = pair.reset(seed=1, number=7)[0]
    pair.step([1300, 1300, 0])
    chosen = np.array([True, False, False])
    for envs in (pair.ours, pair.theirs):
        envs.reset(options={"reset_mask": chosen})
    assert pair.step([1300] * 3)[3].tolist() == [False, True, True]
    assert first["deals"].tolist() == [[5]] * 3
    with pytest.raises(gymnasium.error.ResetNeeded):
        pair.ours.step([0] * 3)


def test_rendering_and_a_wrapper_that_counts_episodes():
    pair = Pair(2, suits=2, render_mode="ansi", max_episode_steps=3)
    pair.reset(seed=3)
    assert pair.ours.render() == pair.theirs.render()
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(pair.ours)
    envs.reset(seed=3)
    info = [envs.step([0, 1300]) for _ in range(7)][-1][-1]
    assert info["episode"]["l"].tolist() == [3, 3]
    assert info["episode"]["r"] == pytest.approx([-0.03, 0])


def position(*columns, down=(), stock=""):
    """Only the kernel sees these, so they need not hold a whole deck."""
    table = [*(tuple(cards.split()) for cards in columns), *[("5D",)] * (10 - len(columns))]
    return spider.Position(4, tuple(table), (*down, *[0] * (10 - len(down))), tuple(stock.split()))


def run_of(suit, lowest=1):
    return " ".join(rank + suit for rank in reversed(spider.cards.RANKS[lowest - 1 :]))


RARE = {
    "a deal finishes two runs": position(
        f"4C {run_of('S', 2)}", run_of("H", 2), down=[1], stock="AS AH" + " 9C" * 8
    ),
    "a face-down king": position(run_of("S", 2), "AS", down=[1]),
    "a mixed run": position(run_of("S", 2).replace("7S", "7H"), "AS"),
    "a king on the next suit's ace": position("2H AH KS QS", "", "3C", stock="9C " * 10),
    "a move uncovers a run": position(f"3C {run_of('C')} 4H", "", down=[1]),
    "the tallest column": position(
        "2C " * 5 + f"{run_of('S', 2)} AH " * 5 + run_of("S", 2), "AH", down=[5]
    ),
}


def in_kernel(start):
    table = np.zeros(1, kernel.TABLE)
    for index, cards in enumerate(start.columns):
        table["cards"][0, index, : len(cards)] = [CODES[card] for card in cards]
    table["height"], table["down"] = [*map(len, start.columns)], start.down
    table["stock"][0, 50 - len(start.stock) :] = [CODES[card] for card in start.stock]
    table["deals"] = len(start.stock) // 10
    return table


@pytest.mark.parametrize("start", RARE.values(), ids=RARE)
def test_every_action_in_a_rare_position(start):
    tables, rewards = in_kernel(start).repeat(ACTIONS), np.zeros(ACTIONS)
    cards = np.zeros((ACTIONS, 10, MOST_FACE_UP), np.int8)
    masks = np.zeros((ACTIONS, ACTIONS), np.int8)
    kernel.play(tables, np.arange(ACTIONS), np.zeros(ACTIONS, bool), rewards)
    kernel.observe(tables, cards, masks, np.zeros(ACTIONS, bool))
    legal = {action_of(move): spider.play(start, move)[0] for move in spider.legal_moves(start)}
    assert np.flatnonzero(rewards >= 0).tolist() == sorted(legal)
    assert (tables[rewards < 0] == in_kernel(start)).all()
    for action, after in legal.items():
        seen = observation_of(after)
        assert (cards[action] == seen["cards"]).all()
        assert all((tables[name][action] == seen[name]).all() for name in ("down", "deals", "runs"))
        assert np.flatnonzero(masks[action]).tolist() == [
            *map(action_of, spider.legal_moves(after))
        ]
        assert rewards[action] == len(after.runs)


def test_bad_input_changes_no_game():
    for settings in ({"num_envs": 0}, {"num_envs": 10**9}, {"suits": 3}, {"max_episode_steps": 0}):
        with pytest.raises(spider.BadInput, match=next(iter(settings))):
            gymnasium.make_vec(ID, **settings)
    pair = Pair(2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        pair.ours.step([0, 0])
    pair.reset(seed=1)
    for actions in ([1300, -1], [1300, ACTIONS], [1300], [1300.0, 0.0]):
        with pytest.raises(spider.BadInput, match="2 whole numbers from 0 to 1300"):
            pair.ours.step(actions)
    for bad in ({"seed": [1]}, {"options": {"reset_mask": [1, 0]}}, {"options": {"number": 0}}):
        with pytest.raises(spider.BadInput):
            pair.ours.reset(**bad)
    pair.step([1300, 1300])
