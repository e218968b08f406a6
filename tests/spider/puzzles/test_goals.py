import pickle
import subprocess
import sys

import pytest

from spider import BadInput, IllegalMove, Position
from spider.puzzles import judge
from tests.spider.puzzles.tables import table

HIGH = "KS QS JS TS 9S 8S 7S"
LOW = "6S 5S 4S 3S 2S AS"


@pytest.mark.parametrize(
    ("high", "low", "goals"),
    [
        (f"3H {HIGH}", f"9H {LOW}", {"run"}),
        (HIGH, f"9H {LOW}", {"run", "empty"}),
        (f"?? {HIGH}", f"9H {LOW}", {"run", "turn"}),
        (f"?? {HIGH}", LOW, {"run", "turn", "empty"}),
        ("7S", f"?? {LOW}", {"turn"}),
    ],
)
def test_a_move_may_reach_several_goals(high, low, goals):
    view = table(high, low)
    assert {goal for goal in ("turn", "empty", "run") if judge(view, goal, ["1-0"])} == goals


def test_moving_a_whole_column_to_an_empty_one_gains_none():
    assert not judge(table("5S", ""), "empty", ["0-1"])
    assert not judge(table("5S", ""), "empty", [])


def test_a_turned_card_does_not_help_even_if_it_is_given():
    view = table(f"{HIGH} 6S 5S 4S 3S 2S", "?? 8H", "9H")
    whole = Position(2, (view.columns[0], ("AS", "8H"), *view.columns[2:]), view.down, ())
    assert not judge(whole, "run", ["1-2"])
    with pytest.raises(IllegalMove) as refused:
        judge(whole, "run", ["1-2", "1-0"])
    assert refused.value.code == "line_over"


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        (["0-1", "D"], "no_deal"),
        (["0-1", "u"], "no_undo"),
        (["0-1", "0-1"], "wrong_rank"),
        (["what"], "bad_notation"),
        (["0-1", "0-2", "1-0"], "line_over"),
    ],
)
def test_a_refusal_names_its_move(moves, code):
    with pytest.raises(IllegalMove) as refused:
        judge(table("9S 5S", "6H", "TH", stock=10), "empty", moves)
    error = pickle.loads(pickle.dumps(refused.value))
    assert (error.code, error.index) == (code, len(moves) - 1)


def test_an_unknown_goal_is_refused():
    with pytest.raises(BadInput):
        judge(table(), "win", [])


def test_importing_and_judging_load_no_compiler():
    code = (
        "import sys, spider, spider.puzzles as puzzles;"
        "puzzles.judge(spider.deal(1, 1), 'turn', []); print('numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
