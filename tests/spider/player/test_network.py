from spider.player import layout
from spider.player.network import read_weights


def test_the_weights_fit_the_layout():
    weights = read_weights()
    assert weights.rows.shape == (layout.FEATURES, layout.UNITS)
    assert weights.heads.shape == (layout.HEADS, layout.UNITS)
    assert not weights.rows[layout.NOTHING].any()
