import json

import pytest

import spider
from spider import player
from spider.cli.options import Strength
from tests.spider.cli.command import run, started


def line_of(position):
    return json.dumps(position.to_json()) + "\n"


def test_it_offers_every_strength():
    assert tuple(Strength) == player.STRENGTHS


def test_it_plays_one_game_after_another_over_pipes():
    with started("engine", "--strength", "club") as engine:
        for number in (1, 2):
            game = spider.Game(spider.deal(1, number))
            while not game.won:
                print(line_of(game.view()), file=engine.stdin, flush=True)
                if (moves := engine.stdout.readline().split()) == ["resign"]:
                    break
                assert not any([game.play(move).reveals for move in moves][:-1])
            assert game.moves == player.play_out(game.start, player.Player("club")).moves
        assert (engine.communicate(), engine.returncode) == (("", ""), 0)


def test_cards_that_it_should_not_see_change_nothing():
    deal = spider.deal(4, 3)
    seeing, blind = run("engine", stdin=line_of(deal) + line_of(deal.view())).out.splitlines()
    assert seeing == blind


@pytest.mark.parametrize("line", [b"hello", b"{}", b"\xff\xfe\xfd", b"[" * 100_000])
def test_a_line_that_is_no_view(line):
    outcome = run("engine", stdin=line_of(spider.deal(1, 1).view()).encode() + line)
    assert (outcome.status, len(outcome.out.splitlines())) == (2, 1)
    assert "standard input: line 2: " in outcome.err
