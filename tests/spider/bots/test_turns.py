import io
import json

import pytest

import spider
from spider.bots import BotError, play_offline, serve
from spider.bots.arena import sign_test, wilson_interval
from spider.bots.turns import MOST_VISITS, checked_line

VIEW = spider.deal(4, 2).view()
TURNS_A_CARD = spider.Shift(0, 3, 1)


@pytest.mark.parametrize(
    "answer", [TURNS_A_CARD, "0-3", ["0-3x1"], (TURNS_A_CARD,), iter(["0-3"]), "0-3 D nonsense"]
)
def test_an_answer_in_any_form_ends_at_the_first_new_card(answer):
    assert checked_line(lambda view: answer, VIEW) == [TURNS_A_CARD]


@pytest.mark.parametrize("answer", [None, [], ""])
def test_no_moves_is_resigning(answer):
    assert play_offline(lambda view: answer, spider.deal(1, 1)).move_count == 0


@pytest.mark.parametrize(
    ("answer", "message"),
    [("0-1", "wrong_rank"), ("hello", "'hello'.*bad_notation"), (7, "'7'"), ("U", "cannot undo")],
)
def test_nonsense_is_named(answer, message):
    with pytest.raises(BotError, match=message):
        checked_line(lambda view: answer, VIEW)


def test_a_bot_sees_only_views():
    views = []
    play_offline(
        lambda view: views.append(view) or ("D" if view.stock else None), spider.deal(2, 1)
    )
    assert len(views) == 6
    assert all(view == view.view() for view in views)


def test_a_bot_that_goes_in_circles_resigns():
    columns = [
        ["5S", "4S"],
        ["KS", "QS", "JS", "TS", "9S", "8S", "7S", "6S"],
        ["3S"],
        ["2S"],
        ["AS"],
    ]
    start = spider.read_position({"columns": columns + [[]] * 5, "down": [0] * 10})
    game = play_offline(lambda view: "0-9" if view.columns[0] else "9-0", start)
    assert (game.won, game.move_count) == (False, 2 * MOST_VISITS)


def test_a_served_bot_may_print(monkeypatch, capsys):
    line = json.dumps(VIEW.to_json()).encode()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(line)))
    serve(lambda view: print("thinking") or "0-3")
    assert capsys.readouterr() == ("0-3x1\n", "thinking\n")


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))],
)
def test_confidence_intervals(wins, games, interval):
    assert wilson_interval(wins, games) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(
    ("split", "chance"), [((0, 0), 1), ((5, 5), 1), ((0, 6), 2 / 64), ((8, 2), 112 / 1024)]
)
def test_the_chance_of_a_split(split, chance):
    assert sign_test(*split) == chance
