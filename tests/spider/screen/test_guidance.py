"""A line of `games.txt` gives who played, the suit count, the deal's number and the moves.

The solver's lines are short ones. The planners are honest programs that look through the stock.
"""

import math
import random
from dataclasses import replace
from itertools import permutations
from operator import le
from pathlib import Path

import pytest

import spider
from benchmarks.screen import cheats
from benchmarks.screen.planners import Habits, planned_game
from spider.screen import guidance, screen, screening
from spider.screen.foresight import SUSPECT_FORESIGHT
from spider.screen.history import read_history


def stored(player):
    lines = Path(__file__).with_name("games.txt").read_text().splitlines()
    return [
        pytest.param(spider.deal(int(suits), int(number)), moves, id=f"{suits}-suit")
        for who, suits, number, *moves in map(str.split, lines)
        if who == player
    ]


SOLVED = stored("solver")
START, LINE = SOLVED[0].values
LOOKS = {
    "partial": lambda start, line, dice: cheats.after_a_look(line, 4),
    "later": cheats.with_late_looks,
    "padded": cheats.after_a_padded_look,
    "stuttered": lambda start, line, dice: cheats.after_a_look(cheats.stuttered(start, line)),
    "peeks": lambda start, line, dice: cheats.after_a_look(cheats.with_peeks(start, line, 10)),
}


def kinds(start, moves):
    return [sign.kind for sign in screen(start, moves).signs]


@pytest.mark.parametrize(("start", "line"), SOLVED)
def test_a_short_line_is_held_after_a_look_that_hides_its_foresight(start, line):
    found = screen(start, [*"DDDDDUUUUU", *line])
    assert found.foresight < SUSPECT_FORESIGHT
    assert [sign.kind for sign in found.signs] == ["short"]
    assert f"took only {len(line)}." in found.signs[0].message


@pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)
def test_another_way_of_looking_hides_no_more(look):
    moves = look(START, LINE, random.Random(1))
    assert spider.verify(START, moves).won
    assert screen(START, moves).suspect


def test_a_line_is_held_without_being_short_or_won():
    start, line = SOLVED[1].values
    longer = cheats.with_detours(start, line, random.Random(1), 30)
    assert len(longer) > screening.SOLVED_MOVES[start.suits]
    for moves in (longer, line[:-1]):
        assert kinds(start, cheats.after_a_look(moves)) == ["engine"]


@pytest.mark.parametrize(("start", "moves"), stored("planner"))
def test_a_strong_player_who_uses_the_stock_and_undo_is_left_alone(start, moves):
    assert moves[:10] == [*"DDDDDUUUUU"]
    assert spider.verify(start, moves).won
    assert kinds(start, moves) == []


def test_a_line_says_nothing_once_the_game_has_shown_every_card():
    again = [*LINE[:-1], *"U" * (len(LINE) - 1), *LINE]
    history = read_history(START, again)
    assert sum(sum(stretch.unseen) > 0 for stretch in history.stretches) <= 1
    assert guidance.guidance(history) == 0


def test_a_card_counts_as_known_once_the_player_has_compared_it_with_another():
    turning = {spider.play(START, move)[1].turned: move for move in spider.legal_moves(START)}
    one, other, *_ = (move for turned, move in turning.items() if turned)

    def unseen(*moves):
        return sum(read_history(START, moves).stretches[-1].unseen)

    assert unseen(one) == unseen(one, "U", one) == 44
    assert unseen(other, "U", one) == 43
    assert unseen(one, "U", other, "U", one) == 42


def test_two_cards_that_are_turned_again_in_the_other_order_are_both_known():
    for one, other in permutations(spider.legal_moves(START)[:-1], 2):
        if len({one.source, one.target, other.source, other.target}) == 4:
            history = read_history(START, [one, other, "U", "U", other, one])
            assert history.stretches[-1].unseen == history.stretches[-1].end.down


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_any_game_can_be_screened(monkeypatch, suits):
    monkeypatch.setattr(guidance, "VARIATIONS", 2)
    dice = random.Random(suits)
    for number in range(1, 11):
        game = spider.Game(spider.deal(suits, number))
        for _ in range(150):
            undoes = game.steps and (dice.random() < 0.4 or not game.legal_moves())
            game.play("U" if undoes else dice.choice(game.legal_moves()))
        history = read_history(game.start, game.moves)
        assert all(all(map(le, each.unseen, each.start.down)) for each in history.stretches)
        assert math.isfinite(guidance.guidance(history))


@pytest.mark.parametrize(
    ("evidence", "moves", "expected"),
    [(3.4, LINE, []), (3.5, LINE, ["short"]), (4.4, LINE[:-1], []), (4.5, LINE[:-1], ["engine"])],
)
def test_a_short_win_only_lowers_the_limit(monkeypatch, evidence, moves, expected):
    monkeypatch.setattr(screening, "foresight", lambda history: -1.0)
    monkeypatch.setattr(screening, "guidance", lambda history: evidence + 1)
    assert kinds(START, moves) == expected


def test_foresight_never_adds_to_guidance(monkeypatch):
    monkeypatch.setattr(screening, "foresight", lambda history: 3.9)
    monkeypatch.setattr(screening, "guidance", lambda history: 3.4)
    assert kinds(START, LINE) == []


def test_guidance_is_the_same_every_time_and_whatever_was_seen_of_the_stock():
    plain, looked = (read_history(START, [*look, *LINE[:20]]) for look in ("", "DDDUUU"))
    assert guidance.guidance(plain) == guidance.guidance(looked) != 0


def test_a_planner_knows_only_the_cards_that_its_game_has_shown():
    """Two buried cards change places, and the games agree until one of those is turned."""
    first, second, *rest = START.columns
    assert first[0] != second[0]
    swapped = replace(START, columns=((second[0], *first[1:]), (first[0], *second[1:]), *rest))
    games = [planned_game(start, Habits(), 1) for start in (START, swapped)]
    replay, shared = spider.Game(START), 0
    while all(replay.position.down[:2]):
        replay.play(games[0].moves[shared])
        shared += 1
    assert shared > 20
    assert games[0].moves[:shared] == games[1].moves[:shared]
