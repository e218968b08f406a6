"""What each of the expert's habits does to the lines of a plain style."""

from dataclasses import replace

import pytest

import spider
from spider.cards import NEXT_IN_RUN
from spider.player import Player, play_out
from spider.player.planner import Planner
from spider.player.styles import Style
from spider.screen.history import table_of
from tests.spider.player.tables import after

PLAIN = Style(nodes=1_000, patience=5_000, haste=0)


@pytest.fixture(scope="module")
def choices():
    """Views from whole games, each with the line that the plain style chose."""
    found, player = [], Player(PLAIN)
    for number in range(200_001, 200_005):
        game = spider.Game(spider.deal(2, number))
        while line := player.choose(game.view()):
            found.append((game.view(), line))
            game.play_all(line)
    return found


def splits_a_run_to_no_evident_purpose(view, line):
    for move in line:
        if move is not spider.DEAL:
            source, target = view.columns[move.source], view.columns[move.target]
            under, head = ("??", *source)[-move.count - 1], source[-move.count]
            if target and NEXT_IN_RUN.get(under) == head and target[-1] != under:
                return True
        view = after(view, [move])
    return False


def test_a_shortcut_reaches_the_same_table_in_no_more_moves(choices):
    planner, saved = Planner(replace(PLAIN, shortcut_nodes=100)), 0
    for view, line in choices:
        shorter = planner.line(view)
        assert (shorter[-1] is spider.DEAL) == (line[-1] is spider.DEAL)
        ends = [after(view, [m for m in each if m is not spider.DEAL]) for each in (shorter, line)]
        assert table_of(ends[0]) == table_of(ends[1])
        assert len(shorter) <= len(line)
        saved += len(line) - len(shorter)
    assert saved >= 20


def test_polishing_finds_lines_that_split_a_run(choices):
    planner = Planner(replace(PLAIN, polish=0.5))
    plain = sum(splits_a_run_to_no_evident_purpose(view, line) for view, line in choices)
    polished = sum(splits_a_run_to_no_evident_purpose(v, planner.line(v)) for v, _ in choices)
    assert polished >= plain + 3


def test_thrift_shortens_wins():
    deals = [spider.deal(1, number) for number in range(200_001, 200_009)]
    plain, thrifty = Player(PLAIN), Player(replace(PLAIN, thrift=0.0005))
    pairs = [(play_out(deal, plain), play_out(deal, thrifty)) for deal in deals]
    lengths = [(one.move_count, other.move_count) for one, other in pairs if one.won and other.won]
    assert len(lengths) >= 5
    assert sum(short for _, short in lengths) < 0.9 * sum(long for long, _ in lengths)
