import doctest
from pathlib import Path

import pytest

import spider
from spider import Position

SPADES = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
HEARTS = SPADES.replace("S", "H")


def table(*columns, stock="", runs=""):
    """Columns as text, with `|` after the face-down cards. The rules need no whole deck."""
    parts = [column.rpartition("|") for column in (*columns, *[""] * (10 - len(columns)))]
    return Position(
        2,
        tuple((*hidden.split(), *shown.split()) for hidden, _, shown in parts),
        tuple(len(hidden.split()) for hidden, _, _ in parts),
        tuple(stock.split()),
        tuple(runs),
    )


def refusal(position, move):
    with pytest.raises(spider.IllegalMove) as caught:
        spider.Game(position).play(move)
    return caught.value.code


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("", "bad_notation"),
        ("0-1x0", "bad_notation"),
        ("0-1x14", "bad_notation"),
        ("0-1x1\n", "bad_notation"),
        ("\u0663-1", "bad_notation"),
        (spider.Shift(-1, 2), "bad_notation"),
        ("U", "nothing_to_undo"),
        ("D", "stock_empty"),
        ("9-9x5", "same_column"),
        ("9-0", "not_enough_cards"),
        ("0-9x4", "not_enough_cards"),
        ("0-9x3", "not_a_run"),
        ("0-1x1", "wrong_rank"),
        ("0-2", "wrong_rank"),
        ("2-3", "wrong_rank"),
        ("1-3", "wrong_rank"),
    ],
)
def test_a_refusal_has_the_first_code_that_applies(move, code):
    assert refusal(table("7H | 6S 5H 4H", "6H", "KS", "AS"), move) == code


def test_a_deal_needs_every_column_filled_even_if_too_few_cards_are_left():
    assert refusal(table("5S", "9H", stock="2S " * 10), "D") == "empty_column"


@pytest.mark.parametrize(("text", "played"), [("0-1", "0-1x2"), ("0-2", "0-2x1"), ("0-9", "0-9x3")])
def test_a_left_out_count_is_the_one_that_fits_or_the_whole_run(text, played):
    assert str(spider.play(table("9S 6H 5H 4H", "6S", "5S"), text)[1].move) == played


def test_a_finished_run_is_lifted_and_the_card_under_it_turned():
    game = spider.Game(table(f"3H 9H | {SPADES}", "7H | AS"))
    assert game.play("1-0X1") == spider.Step(spider.Shift(1, 0, 1), lifted=(0,), turned=(0, 1))
    assert game.position == table("3H | 9H", "7H", runs="S")
    assert game.score == 599


def test_one_deal_lifts_runs_left_to_right_and_one_undo_puts_them_back():
    start = table(HEARTS, f"4H | {SPADES}", *["9S"] * 8, stock="AH AS" + " 2H" * 8)
    game = spider.Game(start)
    game.play("d")
    assert game.position.runs == ("H", "S")
    game.play("u")
    assert (game.position, game.move_count, game.undo_count, game.score) == (start, 2, 1, 498)


@pytest.mark.parametrize("column", [SPADES.replace("KS", "KS |"), SPADES.replace("8S", "8H")])
def test_a_run_with_a_face_down_or_foreign_card_stays(column):
    assert spider.play(table(column, "AS"), "1-0")[0].runs == ()


@pytest.mark.parametrize("move", ["U", "D", "0-1"])
def test_a_won_game_takes_no_move(move):
    verdict = spider.verify(table(SPADES, "AS", runs="SSSHHHH"), ["1-0", move])
    assert (verdict.won, verdict.valid, verdict.move_count, verdict.score) == (True, False, 1, 1299)
    assert (verdict.error.code, verdict.error.index) == ("game_over", 1)


def test_on_a_view_a_turned_card_stays_unknown_and_unusable():
    after, step = spider.play(table("9H | 4S", "5S").view(), "0-1")
    assert step.reveals
    assert after.columns[0] == ("??",)
    assert all(0 not in (move.source, move.target) for move in spider.legal_moves(after))


def test_auto_finish_joins_whole_runs_from_the_left():
    position = table("3S 2S AS", "KS QS JS TS 9S 8S", "7S 6S 5S 4S", runs="SSSHHHH")
    assert [str(move) for move in spider.finishing_moves(position)] == ["0-2x3", "2-1x7"]


@pytest.mark.parametrize(
    "position",
    [
        table(SPADES.replace("KS", "KS |"), "AS", runs="SSSHHHH"),
        table("KS QS JS", "AS", "2S", stock="3S " * 10, runs="SSSHHHH"),
        table(f"AS {SPADES}", runs="SSSHHHH"),
        table(runs="SSSSHHHH"),
    ],
    ids=["face down", "stock", "needs an empty column", "won"],
)
def test_auto_finish_is_not_offered(position):
    assert not spider.can_finish(position)


def test_the_examples_in_the_docs():
    manual = Path(__file__).parents[2] / "docs" / "rules.md"
    for result in (
        doctest.testmod(spider.game),
        doctest.testfile(str(manual), module_relative=False),
    ):
        assert (result.failed, bool(result.attempted)) == (0, True)
