"""What each of the expert's habits does to the lines of a plain style."""

import json
from dataclasses import replace

import pytest

import spider
from spider.cards import NEXT_IN_RUN
from spider.lines import table_of
from spider.player import Player, play_out
from spider.player.advice.appraising import Appraiser
from spider.player.guide import GUIDE_FILE
from spider.player.memory import GUIDE
from spider.player.planner import Planner
from spider.player.styles import Style
from tests.spider.player.tables import after

PLAIN = Style(nodes=1_000, patience=5_000, haste=0)


def choices_of(games):
    """Views from whole games, each with the line that the plain style chose."""
    found, player = [], Player(PLAIN)
    for number in range(200_001, 200_001 + games):
        game = spider.Game(spider.deal(2, number))
        while line := player.choose(game.view()):
            found.append((game.view(), line))
            game.play_all(line)
    return found


@pytest.fixture(scope="module")
def choices():
    return choices_of(4)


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


def test_the_guide_has_one_weight_for_each_of_its_terms():
    assert set(json.loads(GUIDE_FILE.read_text(encoding="utf-8"))) == set(GUIDE.names)


def test_the_guide_finds_better_lines_with_the_same_effort():
    small = replace(PLAIN, nodes=300, patience=300)
    plain, guided = Planner(small), Planner(replace(small, guided=True))
    judge = Appraiser(Style(nodes=1, patience=1))

    def value(view, line):
        return judge.glance(after(view, line[:-1] if line[-1] is spider.DEAL else line))

    views = [view for view, _ in choices_of(40) if view.stock]
    lines = [(view, plain.line(view), guided.line(view)) for view in views]
    gains = [value(view, new) - value(view, old) for view, old, new in lines if old and new]
    better, worse = sum(gain > 0.05 for gain in gains), sum(gain < -0.05 for gain in gains)
    assert better >= 2 * worse > 0


def test_the_early_share_cuts_the_effort_once_for_each_deal_to_come(choices):
    sparing = Planner(replace(PLAIN, nodes=320, early_share=0.5))
    by_deals = [Planner(replace(PLAIN, nodes=320 >> deals)) for deals in range(6)]
    changed = 0
    for view, _ in choices:
        line = sparing.line(view)
        assert line == by_deals[len(view.stock) // 10].line(view)
        changed += line != by_deals[0].line(view)
    assert changed >= 5
