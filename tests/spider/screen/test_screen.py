import random
from collections import Counter
from pathlib import Path

import pytest

import spider
from benchmarks.screen.cheats import disguised, padded
from benchmarks.screen.honest import FOR_MEASURING, honest_game
from spider.lines import table_of
from spider.player import STRENGTHS, Player, play_out
from spider.player.styles import FIRST_EXPERT
from spider.screen import screen
from spider.screen.history import read_history
from spider.screen.pace import pace_signs
from spider.solver import solve
from tests.spider.cli.command import run
from tests.support.games import short_line

DEAL = spider.deal(2, 1)


def kinds(found):
    return {sign.kind for sign in found.signs}


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_short_lines_are_held_however_they_are_padded(suits):
    held = Counter()
    for start in (spider.deal(suits, number) for number in range(1, 5)):
        plain = screen(start, line := short_line(start))
        held.update(kinds(plain))
        longer = padded(start, line, random.Random(1))
        assert len(longer) > 1.5 * len(line)
        assert screen(start, longer) == plain
    assert held["foresight"] > 0
    assert held["foresight"] + held["short"] == 4


def test_a_first_win_is_known_through_false_starts_undos_and_another_order():
    line = solve(DEAL).moves
    other = disguised(DEAL, line, random.Random(1))
    kept = spider.Game(DEAL)
    kept.play_all(other)
    assert kept.won
    assert kept.undo_count > 10
    assert [step.move for step in kept.steps] != list(line)
    assert any("solver" in sign.message for sign in screen(DEAL, other).signs)


@pytest.mark.parametrize("strength", STRENGTHS)
def test_the_built_in_player_is_known_with_any_seed_and_in_disguise(strength):
    games = (play_out(spider.deal(1, number), Player(strength, 987_654)) for number in range(1, 9))
    game = next(game for game in games if game.won)
    for moves in (game.moves, disguised(game.start, game.moves, random.Random(1))):
        assert kinds(screen(game.start, moves)) == {"engine"}


def test_a_game_that_the_first_release_played_is_still_known():
    start = spider.deal(1, 3)
    moves = Path(__file__).with_name("first_expert.txt").read_text().split()
    game = play_out(start, Player(FIRST_EXPERT, 5))
    assert list(map(str, game.moves)) == moves
    [sign] = screen(start, disguised(start, game.moves, random.Random(1))).signs
    assert "first expert" in sign.message


@pytest.mark.parametrize("looks", [False, True])
@pytest.mark.parametrize("suits", [1, 2, 4])
def test_honest_games_are_left_alone(suits, looks):
    for number, taste in enumerate(FOR_MEASURING, 1):
        game = honest_game(spider.deal(suits, number), taste, number, looks=looks)
        found = screen(game.start, game.moves)
        assert (found.signs, found.foresight < 2) == ((), True)


def test_the_work_does_not_grow_with_moves_that_show_nothing_new():
    line = list(solve(DEAL).moves)
    long, short = (read_history(DEAL, ["D", "U"] * times + line) for times in (4_900, 1))
    assert [shown.moment for shown in long.showings] == [shown.moment for shown in short.showings]
    assert [table_of(s.end) for s in long.stretches] == [table_of(s.end) for s in short.stretches]
    assert len(long.showings) == 94


def clock(line, gap):
    """The clock at each move, if each list that a sealed deal takes is `gap(moves)` ms later."""
    game, times, pending = spider.Game(DEAL), [0], 0
    for move in line:
        pending += 1
        if game.play(move).reveals or game.won:
            times += [times[-1] + round(gap(pending))] * pending
            pending = 0
    return times[1:]


@pytest.mark.parametrize(
    ("gap", "words"),
    [
        (lambda moves, dice: dice.uniform(20, 400), "usually came in"),
        (lambda moves, dice: dice.uniform(1900, 2100), "as even as"),
        (lambda moves, dice: 500 * moves, "as even as"),
        (lambda moves, dice: dice.lognormvariate(7, 0.5), ""),
    ],
)
def test_pace(gap, words):
    line, dice = solve(DEAL).moves, random.Random(1)
    times = clock(line, lambda moves: gap(moves, dice))
    found = [sign.message for sign in pace_signs(read_history(DEAL, line), times, 300)]
    assert len(found) == bool(words)
    assert words in "".join(found)


def test_a_few_quick_cards_are_no_sign():
    assert list(pace_signs(read_history(DEAL, "DDDDDUUUUU"), range(10), 300)) == []


def test_the_command():
    deal, line = ("--suits", 2, "--number", 1), " ".join(map(str, solve(DEAL).moves))
    outcome = run("screen", *deal, "-", "--json", stdin=line)
    assert (outcome.status, outcome.objects) == (0, [screen(DEAL, line.split()).to_json()])
    assert outcome.objects[0]["suspect"]
    assert "would be held" in run("screen", *deal, "-", stdin=line).out
    [idle] = run("screen", *deal, "-", "--json", stdin="D").objects
    assert (idle["suspect"], idle["signs"]) == (False, [])
    refused = run("screen", *deal, "-", "--json", stdin="D\nU\nU")
    assert (refused.status, refused.out, "line 3" in refused.err) == (1, "", True)


def test_a_view_cannot_be_screened():
    with pytest.raises(spider.BadInput, match="hidden"):
        screen(DEAL.view(), [])
