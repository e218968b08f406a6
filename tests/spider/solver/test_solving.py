import json
import math
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import spider
from benchmarks.solver_deals import beyond_proof, midgame, spread
from spider.solver import solve, warm_up
from spider.solver.deadline import Deadline
from spider.solver.encoding import encode_position
from spider.solver.memory import MEGABYTE
from spider.solver.plans import plan
from spider.solver.solving import solve_by
from spider.solver.strategy import replays
from spider.solver.workspace import new_workspace, widest
from tests.spider.solver.endgames import dead_end, run, table, wins

AMPLE = 120


def short_line(position):
    """Found in CPU time, which a busy machine does not take away."""
    warm_up()
    return solve_by(Deadline(0.2, time.thread_time), position, short=True).moves


@pytest.mark.parametrize("suits", [1, 2, 4])
@pytest.mark.parametrize("kind", [spider.deal, spread, midgame])
def test_it_wins_deals_other_layouts_and_games_in_progress(kind, suits):
    for number in range(100_001, 100_006):
        position = kind(suits, number)
        solution = solve(position, seconds=AMPLE)
        assert solution.solved
        assert wins(position, solution.moves)


def test_it_wins_with_every_card_in_one_column():
    cards = spider.deck(4)[::-1]
    position = table(" ".join(cards), down=[len(cards) - 1])
    assert wins(position, solve(position, seconds=AMPLE).moves)


def test_it_wins_with_nine_deals_to_come():
    cards = (run("S") + " ").split() * 8
    columns = [" ".join(cards[:5]), *cards[5:14]]
    position = table(*columns, stock=" ".join(cards[14:]))
    assert wins(position, solve(position, seconds=AMPLE).moves)


@pytest.mark.parametrize(
    "position",
    [
        table(*[run("S")] * 8),
        table(" ".join([run("S")] * 8)),
        table(run("H") + " 5S", run("S", "K", "6"), run("S", "4")),
        table(run("H"), run("S"), down=[1, 0]),
    ],
)
def test_it_wins_with_finished_runs_on_the_table(position):
    assert wins(position, solve(position, seconds=AMPLE).moves)
    assert wins(position, short_line(position))


def test_it_wins_from_every_point_of_a_won_game():
    game = spider.Game(spider.deal(2, 100_010))
    for move in solve(game.start, seconds=AMPLE).moves:
        game.play(move)
        assert wins(game.position, solve(game.position, seconds=AMPLE).moves)
    assert solve(game.position, seconds=0).to_json()["moves"] == []
    assert solve(game.position, seconds=0).solved


def test_short_lines_are_shorter():
    position = spider.deal(1, 100_002)
    line = short_line(position)
    assert wins(position, line)
    assert len(line) < len(solve(position, seconds=AMPLE).moves)


def test_short_returns_early_when_no_wider_search_is_possible():
    position = table(run("S", "K", "8"), run("S", "7"))
    assert len(solve(position, seconds=math.inf, short=True).moves) == 1


def test_a_dead_end_is_unsolvable():
    solution = solve(dead_end(), seconds=AMPLE)
    assert (solution.status, solution.moves, solution.solved) == ("unsolvable", (), False)


@pytest.mark.parametrize("seconds", [0, 0.001, 0.2])
def test_running_out_of_time_or_memory_is_only_unknown(seconds):
    solution = solve(beyond_proof(), seconds=seconds, memory_mb=1)
    assert (solution.status, solution.moves) == ("unknown", ())


def test_json_is_as_the_contract_says():
    position = spider.deal(1, 100_001)
    answer = json.loads(json.dumps(solve(position, seconds=AMPLE).to_json()))
    assert list(answer) == ["status", "moves", "seconds"]
    assert answer["status"] == "solved"
    assert answer["seconds"] > 0
    assert wins(position, answer["moves"])


def test_hidden_cards_are_refused():
    with pytest.raises(spider.BadInput, match="hidden"):
        solve(spider.deal(1, 1).view())


@pytest.mark.parametrize("limits", [{"seconds": -1}, {"seconds": math.nan}, {"memory_mb": 0}])
def test_senseless_limits_are_refused(limits):
    with pytest.raises(spider.BadInput):
        solve(spider.deal(1, 1), **limits)


def test_a_line_that_does_not_win_is_never_passed():
    with pytest.raises(AssertionError):
        replays(spider.deal(1, 1), (spider.DEAL,), Deadline(AMPLE))


def test_threads_get_the_same_lines_as_one_caller():
    def line(number):
        return solve(spider.deal(4, number), seconds=AMPLE).moves

    numbers = range(100_001, 100_025)
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(line, numbers)) == [line(number) for number in numbers]


def test_ctrl_c_stops_a_search_without_end():
    warm_up()
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        solve(beyond_proof(), seconds=math.inf)


@pytest.mark.parametrize("megabytes", [1, 7, 128, 256])
def test_the_widest_workspace_fits_its_memory(megabytes):
    stock, memory = encode_position(spider.deal(4, 1)).stock, megabytes * MEGABYTE
    space = new_workspace(stock, plan("hard", len(stock)), widest(memory))
    assert memory / 2 < sum(buffer.nbytes for buffer in space) <= memory
