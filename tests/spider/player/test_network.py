from dataclasses import replace

import spider
from spider.player import Player, layout, play_out
from spider.player.network import LARGE_WEIGHTS_FILE, read_weights
from spider.player.styles import Style


def test_the_weights_fit_the_layout():
    weights = read_weights()
    assert weights.rows.shape == (layout.FEATURES, layout.UNITS)
    assert weights.heads.shape == (layout.HEADS, layout.UNITS)
    assert not weights.rows[layout.NOTHING].any()


def test_the_large_network_changes_choices_only_for_a_style_that_takes_a_second_look():
    plain = Style(nodes=300, patience=3_000)
    start = spider.deal(4, 200_001)
    games = [
        play_out(start, Player(replace(plain, second_look=share))).moves for share in (0, 0.04)
    ]
    assert games[0] != games[1]
    assert read_weights(LARGE_WEIGHTS_FILE).heads.shape == (layout.HEADS, layout.LARGE_UNITS)
