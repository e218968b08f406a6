"""The coach's reports. The games are short, because each choice takes about 50 ms to judge."""

import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

import spider
from benchmarks.coach import peeking_game, with_unseen_shuffled
from spider.coach import Choice, coach, knowledge
from spider.coach.knowledge import read_spells
from spider.coach.report import accuracy
from spider.player import Player, play_out
from spider.player.advice.outcomes import never_seen, outcomes

START = spider.deal(2, 7)


@cache
def opening(strength, choices=8):
    game, player = spider.Game(START), Player(strength, seed=1)
    for _ in range(choices):
        game.play_all(player.choose(game.view()))
    return game.moves


def spells_of(*moves):
    return list(read_spells(START, [spider.parse_move(move) for move in moves]))


@pytest.mark.parametrize("suits", [1, 4])
def test_cards_that_were_never_seen_change_nothing_but_the_luck_of_showing_them(suits):
    start, random = spider.deal(suits, 3), Random(2)
    moves = [*peeking_game(start, 4, random), spider.DEAL, spider.DEAL]
    twin = with_unseen_shuffled(start, moves[:-1], random)
    ours, theirs = coach(start, moves), coach(twin, moves)
    assert any(choice.undone for choice in ours.choices)
    assert ours.chances[:-1] == theirs.chances[:-1]
    assert ours.choices[:-1] == theirs.choices[:-1]
    assert ours.choices[-1].luck != theirs.choices[-1].luck
    assert ours.choices[-1] == replace(theirs.choices[-1], luck=ours.choices[-1].luck)
    assert [each.to_json() for each in ours.lessons] == [each.to_json() for each in theirs.lessons]


def test_the_judge_is_handed_no_card_before_it_is_shown_and_keeps_those_that_an_undo_hides():
    first, dealt, back = spells_of("D", "U")
    assert first.base == first.table == START.view()
    assert dealt.base == spider.play(START, "D")[0].view()
    assert back.base == replace(START.view(), stock=START.stock[:10] + ("??",) * 40)
    assert (first.undone, never_seen(back.base).total()) == (True, 84)


def test_a_turned_card_is_tried_as_every_unseen_rank_and_a_remembered_one_as_itself():
    turn = spider.legal_moves(START)[0]
    first, _, back = spells_of(turn, "U")
    tried = {each.columns[turn.source][-1]: n for each, n in outcomes(first.base, turn).items()}
    unseen = never_seen(START.view())
    assert {card[0]: n for card, n in tried.items()} == Counter(c[0] for c in unseen.elements())
    assert {card[1] for card in tried} == {"S", "H"}
    assert list(outcomes(back.base, turn)) == [spider.play(START, turn)[0].view()]


def test_luck_adds_up_to_nothing_over_all_the_cards_that_could_have_turned_up():
    start = spider.deal(1, 3)
    turn, lucks = spider.legal_moves(start)[0], []
    column = start.columns[turn.source]
    for card, copies in never_seen(start.view()).items():
        place, stock = start.stock.index(card), list(start.stock)
        stock[place], columns = column[-2], list(start.columns)
        columns[turn.source] = (*column[:-2], card, column[-1])
        twin = replace(start, columns=tuple(columns), stock=tuple(stock))
        lucks += [coach(twin, [turn]).luck] * copies
    assert min(lucks) < 0 < max(lucks)
    assert sum(lucks) == pytest.approx(0, abs=1e-9)


def test_the_coach_loads_no_solver():
    code = "import sys, spider.coach.coaching; sys.exit('spider.solver' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_dealing_blindly_is_costly_and_each_lesson_is_a_legal_line_that_begins_as_it_says():
    shares = []
    report = coach(START, "DDDD", progress=shares.append)
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert [choice.ending for choice in report.choices] == ["deal"] * 4
    assert report.accuracy < 50 < coach(START, opening("expert")).accuracy
    costs = sorted((choice.cost for choice in report.choices), reverse=True)
    assert [lesson.cost for lesson in report.lessons] == pytest.approx(costs[:3])
    for lesson in report.lessons:
        game = spider.Game(START)
        game.play_all("D" * lesson.start)
        head = game.position.columns[lesson.line[0].source][-lesson.line[0].count]
        assert (lesson.kind, lesson.cards[0]) == ("early_deal", head)
        assert spider.cards.pretty(head) in lesson.reason
        game.play_all(lesson.line)


def test_the_graph_falls_only_by_costs_within_a_choice():
    report = coach(START, opening("beginner"))
    for choice in report.choices:
        within = [*report.chances[choice.start : choice.end], choice.played]
        assert within == sorted(within, reverse=True)
        assert within[0] == choice.best
    assert report.cost > 0


def test_a_look_into_the_stock_costs_nothing_and_the_same_deal_again_is_no_luck():
    looked = coach(START, "DU")
    assert (looked.cost, looked.luck, looked.lessons, looked.accuracy) == (0, 0, (), None)
    first, again = coach(START, "DUD").choices
    assert (first.undone, again.undone, again.start) == (True, False, 2)
    assert again.luck == 0 != first.luck
    assert again.played != first.played


def test_a_lesson_after_undos_begins_at_a_move_count_that_has_its_position():
    turn = str(spider.legal_moves(START)[0])
    moves = [turn, "D", "U", "U", turn, "U", "D"]
    [lesson] = coach(START, moves).lessons
    assert lesson.start == 6
    assert spider.verify(START, [*moves[:6], *map(str, lesson.line)]).valid


def test_endless_undoing_is_judged_only_so_far_but_what_was_kept_always_is(monkeypatch):
    monkeypatch.setattr(knowledge, "MOST_DETOURS", 3)
    report = coach(START, "DU" * 500 + "DD")
    assert [choice.end for choice in report.choices] == [1, 3, 1001, 1002]
    assert report.chances[500] is None
    assert None not in report.chances[1000:]


def test_a_win_ends_at_certainty_and_an_empty_game_has_only_its_first_chance():
    game = play_out(spider.deal(1, 1))
    late = spider.Game(game.start)
    while late.position.face_down > 1 or late.position.stock:
        late.play(game.moves[late.move_count])
    report = coach(late.position, game.moves[late.move_count :])
    assert (report.chances[-1], report.choices[-1].ending, report.lessons) == (1, "win", ())
    empty = coach(START, [])
    assert (len(empty.chances), empty.choices, empty.accuracy) == (1, (), None)


def test_moves_that_turn_no_card_before_the_end_are_a_choice_too():
    game = spider.Game(START)
    game.play("D")
    quiet = next(m for m in game.legal_moves() if not spider.play(game.position, m)[1].reveals)
    report = coach(START, ["D", quiet])
    last = report.choices[-1]
    assert (last.ending, last.start, last.end, last.luck) == ("stop", 1, 2, 0)
    assert report.chances[1:] == (last.best, last.played)


def test_accuracy_sees_carelessness_far_ahead_but_not_once_the_game_is_decided():
    def marked(best, played, difficulty=0.2):
        return accuracy([Choice(0, 1, "turn", False, best, played, 0, difficulty)] * 3)

    assert marked(0.5, 0.5) == marked(0.5, 0.6) == pytest.approx(100)
    assert marked(0.98, 0.96) < marked(0.52, 0.5) < 100
    assert marked(0.6, 0.5, difficulty=0) < marked(0.6, 0.5, difficulty=1)
    assert marked(0.001, 0.0001) is None


def test_forced_moves_do_not_hide_a_blunder():
    forced, blunder = (
        Choice(0, 1, "turn", False, 0.5, *rest) for rest in ((0.5, 0, 0), (0.1, 0, 1))
    )
    assert accuracy([forced] * 10 + [blunder]) < 50


def test_a_hidden_card_or_a_refused_move_is_an_error():
    with pytest.raises(spider.BadInput, match="every card"):
        coach(START.view(), [])
    with pytest.raises(spider.IllegalMove, match="no move to undo"):
        coach(START, ["U"])
