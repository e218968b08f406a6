import pytest

from spider import parse_move
from spider.puzzles.choosing import puzzle_of
from spider.puzzles.obvious import TRIES, can_dig, can_stack, casual_solves
from spider.puzzles.surveying import survey
from spider.puzzles.themes import themes_of
from tests.spider.puzzles.tables import COLUMN_TWICE, table


def proof_of(goal, *columns):
    return survey(table(*columns), most=5_000).proof(goal)


@pytest.mark.parametrize(
    ("goal", "columns", "line", "themes"),
    [
        ("turn", ("?? 5S", "?? KH 6H 9S", "?? KH TH"), "1-2x1 0-1x1", "buried_card"),
        ("turn", ("?? KS", "5H", "?? KH 6S"), "1-2x1 0-1x1", "making_room"),
        (
            "turn",
            COLUMN_TWICE,
            "0-2x1 1-0x1 2-1x1 0-2x2",
            "parking column_twice off_suit buried_card",
        ),
        ("turn", ("?? KS 5H", "", "?? KH 6S"), "0-2x1 0-1x1", "filled_column"),
        (
            "run",
            ("?? KS QS JS TS 9S 8S 7S", "?? 7S 6S 5S 4S 3S 2S AS"),
            "1-0x6",
            "splitting",
        ),
    ],
)
def test_themes_follow_from_the_line(goal, columns, line, themes):
    proof = proof_of(goal, *columns)
    assert proof.line == [parse_move(move) for move in line.split()]
    assert themes_of(proof) == tuple(themes.split())


def test_digging_and_stacking_are_obvious():
    dug = table("?? 9S 5H", "?? KH 6S", "?? KH TH")
    assert can_dig(dug, "turn")
    assert casual_solves(dug, "turn") == TRIES
    stacked = table("?? KS QS JS TS", "?? TS 9S 8S 7S 6S", "?? 6S 5S 4S 3S 2S AS")
    assert can_stack(stacked, "run")
    assert not can_dig(stacked, "run")


def test_a_puzzle_needs_moves_that_look_like_no_progress():
    proof = proof_of("turn", *COLUMN_TWICE)
    assert not can_dig(proof.view, "turn")
    assert not can_stack(proof.view, "turn")
    assert puzzle_of(proof).par == 4
