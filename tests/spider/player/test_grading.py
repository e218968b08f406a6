import pytest

import spider
from spider.player import Difficulty, difficulty
from spider.player.grading import grade_for, panel_win_rate
from tests.spider.player.tables import FULL_RUN, view_of


def test_a_sure_win_is_very_easy():
    position = view_of(FULL_RUN.removesuffix(" AS"), "AS", suits=1, runs="S" * 7)
    assert difficulty(position) == Difficulty(1.0, 1, "very easy")


def test_a_sure_loss_is_very_hard():
    cards = spider.deck(4)
    aces = [card for card in cards if card[0] == "A"] + ["KS", "KS"]
    buried = [card for card in cards if card not in aces]
    columns = [[*buried, aces[0]], *([card] for card in aces[1:])]
    position = spider.read_position({"suits": 4, "columns": columns, "stock": []})
    assert difficulty(position) == Difficulty(0.0, 5, "very hard")


def test_the_panel_varies_its_play_and_repeats_its_verdict():
    position = spider.deal(2, 200_031)
    rate = panel_win_rate(position, range(16))
    assert 0 < rate < 1
    assert panel_win_rate(position, range(16)) == rate


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_grades_fall_through_all_five_as_the_win_rate_rises(suits):
    grades = [grade_for(percent / 100, suits) for percent in range(101)]
    assert grades == sorted(grades, reverse=True)
    assert set(grades) == {1, 2, 3, 4, 5}


def test_a_grade_is_relative_to_the_suit_count():
    assert grade_for(0.4, 4) < grade_for(0.4, 2) < grade_for(0.4, 1)


def test_a_view_cannot_be_graded():
    with pytest.raises(spider.BadInput, match="every card known"):
        difficulty(spider.deal(1, 200_032).view())
