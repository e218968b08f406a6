"""The Python half of the shared test games; frontend/checks/rules.test.js is the other."""

import json

import pytest

import spider
from tests.make_games import GAMES_FILE, outcome

GAMES = json.loads(GAMES_FILE.read_text())


@pytest.mark.parametrize("recorded", GAMES, ids=lambda recorded: recorded["name"])
def test_the_engine_replays_the_game(recorded):
    game = spider.Game(spider.read_position(recorded["start"]))
    for index, (text, expected) in enumerate(recorded["moves"]):
        assert outcome(game, text) == expected, f"move {index}: {text!r}"
    assert game.position.to_json() == recorded["end"]


def test_the_games_cover_every_refusal_and_effect():
    outcomes = [result for game in GAMES for _, result in game["moves"]]
    played = [result for result in outcomes if isinstance(result, list)]
    assert {result for result in outcomes if isinstance(result, str)} == {
        "bad_notation",
        "game_over",
        "nothing_to_undo",
        "stock_empty",
        "empty_column",
        "same_column",
        "not_enough_cards",
        "not_a_run",
        "wrong_rank",
    }
    assert any(move == "D" and len(lifted) == 2 and turned for move, lifted, turned, *_ in played)
    assert any(move == "U" for move, *_ in played)
    assert any(finish for *_, finish in played)
