import re

import pytest

import spider
from server.web.frontend import FRONTEND_DIR
from spider.grades import grade_for
from spider.player import Difficulty, difficulty
from spider.player.grading import panel_win_rate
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


def test_the_words_go_by_fifths_of_the_win_rate():
    rates = [1, 0.8, 0.79, 0.6, 0.59, 0.4, 1 / 3, 0.2, 0.19, 0]
    assert [grade_for(rate) for rate in rates] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_the_deals_that_the_table_calls_easy_are(suits):
    script = (FRONTEND_DIR / "static/practice/easy-deals.js").read_text()
    numbers = re.search(rf"{suits}: \[(.*?)\]", script, re.DOTALL)[1].replace(",", "").split()
    assert len(set(numbers)) >= 30
    for number in numbers[:: len(numbers) // 2]:
        assert difficulty(spider.deal(suits, int(number))).label in ("very easy", "easy")


def test_a_view_cannot_be_graded():
    with pytest.raises(spider.BadInput, match="every card known"):
        difficulty(spider.deal(1, 200_032).view())
