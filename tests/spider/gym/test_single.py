import subprocess
import sys
from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import spider
from spider.files import parse_positions
from spider.gym import ACTIONS, DEAL_ACTION, ID, MAX_STEPS, action_of, move_of, view_of
from spider.gym.encoding import observation_of
from spider.solver import solve


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("suits", [1, 2, 4])
def test_gymnasium_finds_no_fault(suits):
    check_env(gymnasium.make(ID, suits=suits).unwrapped)


def test_every_action_is_one_move():
    assert [action_of(str(move_of(action))) for action in range(ACTIONS)] == list(range(ACTIONS))
    assert (action_of("3-7x2"), action_of("D")) == (482, 1300)
    for move in ("U", "3-7"):
        with pytest.raises(spider.BadInput, match="is no action"):
            action_of(move)


def test_an_observation_shows_the_view_and_nothing_else():
    env, start = gymnasium.make(ID, suits=4, render_mode="ansi"), spider.deal(4, 1)
    seen, info = env.reset(options={"number": 1})
    assert seen["cards"][:3, :2].tolist() == [[47, 0], [50, 0], [7, 0]]  # 8C, JC and 7S
    assert view_of(seen, 4) == start.view()
    assert parse_positions(env.render(), allow_hidden=True) == [start.view()]
    other = replace(start, columns=tuple(("AS",) * (len(c) - 1) + c[-1:] for c in start.columns))
    assert data_equivalence(seen, observation_of(other), exact=True)
    assert info.keys() == {"action_mask", "won"}
    assert [*map(move_of, np.flatnonzero(info["action_mask"]))] == spider.legal_moves(start)


def test_a_win_earns_eight_and_ends_the_episode():
    env = gymnasium.make(ID, suits=2)
    env.reset(options={"number": 7})
    steps = [env.step(action_of(move)) for move in solve(spider.deal(2, 7), seconds=120).moves]
    assert sum(step[1] for step in steps) == 8
    assert [step[2] for step in steps] == [False] * (len(steps) - 1) + [True]
    assert (steps[-1][0]["runs"].tolist(), steps[-1][4]["won"]) == ([4, 4, 0, 0], True)


def test_illegal_actions_change_nothing_and_count_towards_the_limit():
    env = gymnasium.make(ID)
    before, _ = env.reset(seed=1)
    for step in range(1, MAX_STEPS + 1):
        after, reward, terminated, truncated, _ = env.step(action_of("0-0x1"))
        assert (reward, terminated, truncated) == (-0.01, False, step == 1000)
    assert data_equivalence(before, after, exact=True)


def test_bad_input():
    with pytest.raises(spider.BadInput, match="suits must be"):
        gymnasium.make(ID, suits=3)
    env = gymnasium.make(ID).unwrapped
    for options in ({"number": 0}, {"number": "7"}, {"numbr": 7}):
        with pytest.raises(spider.BadInput, match="numb"):
            env.reset(options=options)
    env.reset()
    for action in (-1, DEAL_ACTION + 1, 1.5, [1]):
        with pytest.raises(spider.BadInput, match="from 0 to 1300"):
            env.step(action)


def test_without_gymnasium_the_error_names_the_extra():
    script = "import sys; sys.modules['gymnasium'] = None; import spider.cli, spider.gym"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stderr.endswith("install spider-arena[gym]\n")
