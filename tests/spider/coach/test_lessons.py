"""Which move a lesson blames, what it calls the mistake, and a second try at it."""

from functools import cache
from pathlib import Path

import pytest

import spider
from spider.coach import attempt, coach, ideas, wording
from spider.coach.shortening import without_detour
from spider.player import Player, hint, play_out
from tests.spider.player.tables import view_of

IDLE = ["?? " + card for card in ("KS", "KS", "KH", "KH", "KD", "KD", "KC", "KC")]


def parsed(text):
    return [spider.parse_move(move) for move in text.split()]


@cache
def sample(number):
    start, text = spider.deal(2, number), Path(__file__).with_name(f"coach-2-suits-{number}.txt")
    moves = parsed(text.read_text().partition("\n")[2])
    return start, moves, coach(start, moves)


def test_the_deal_that_lost_the_chance_is_blamed_and_the_graph_falls_there():
    start, moves, report = sample(10)
    lesson = report.lessons[0]
    assert (lesson.move, lesson.kind) == (56, "early_deal")
    assert "useful moves were left" in lesson.reason
    assert report.chances[55] == lesson.best
    before, after = (coach(start, moves[:cut]).cost for cut in (55, 56))
    assert after - before == pytest.approx(lesson.cost)


def test_no_cost_is_invented_and_paid_back_as_luck():
    report = sample(14)[2]
    assert report.cost < 1.5
    assert abs(report.luck) < 1


@pytest.mark.parametrize("number", [10, 14])
def test_a_hint_never_gives_a_blamed_move_and_taking_it_is_better(number):
    start, moves, report = sample(number)
    for lesson in report.lessons:
        game = spider.Game(start)
        game.play_all(moves[: lesson.start])
        advised, blamed = hint(game.view()).moves, moves[lesson.start]
        assert advised[0] != blamed
        tries = (advised, lesson.line, [blamed], lesson.line[:-1])
        hinted, *others = (attempt(start, moves, lesson.to_json(), it).verdict for it in tries)
        assert hinted in ("better", "open")
        assert others == ["better", "same", "open"]


@pytest.mark.parametrize("most_moves", [None, 1])
def test_a_player_who_only_follows_hints_is_never_blamed(most_moves):
    game, earlier = spider.Game(spider.deal(2, 200_011)), []
    while len(game.position.stock) > 20:
        for move in hint(game.view(), earlier).moves[:most_moves]:
            earlier.append(game.view())
            if game.play(move).reveals:
                earlier.clear()
    report = coach(game.start, game.moves)
    assert (report.cost, report.lessons, report.accuracy) == (0, (), pytest.approx(100))


def test_a_weak_one_suit_game_has_lessons_though_it_is_won():
    games = (play_out(spider.deal(1, n), Player("beginner")) for n in range(200_001, 200_010))
    game = next(game for game in games if game.won)
    report = coach(game.start, game.moves)
    assert report.accuracy < 95
    assert report.lessons
    assert sum(report.mistakes.values()) >= len(report.lessons)


@pytest.mark.parametrize(
    ("columns", "made", "better", "told"),
    [
        (["?? 7S", "?? 8H"], "D", "0-1x1", "useful moves were left, starting with 7♠ onto 8♥"),
        (["?? 2D 9S", "?? 4C", ""], "0-2x1", "1-2x1", "Putting 9♠ into the empty column"),
        (["?? 7S", "?? 8H", "?? 8S"], "0-1x1", "0-2x1", "off suit, when 7♠ could join 8♠"),
        (["?? 2C 7S", "?? 8H", "?? 9C"], "0-1x1", "1-2x1", "Moving 7♠ onto 8♥ buried a card"),
        (
            ["?? 7S", "?? 8H", "?? 7D"],
            "0-1x1",
            "2-1x1",
            "under 7♠ was turned first, but that under 7♦",
        ),
        (
            ["?? 7S", "?? 8H", "?? 7S"],
            "0-1x1",
            "2-1x1",
            "under one 7♠ was turned first, but the other",
        ),
        (["?? 7S", "?? 8H", "?? 2C 6S"], "0-1x1", "2-0x1 0-1x2", "7♠ was turned too soon"),
        (
            ["?? 2C 7S", "?? 8H", "?? 8D"],
            "0-1x1",
            "0-2x1",
            "7♠ had a better use than going onto 8♥",
        ),
    ],
)
def test_a_mistake_is_named_by_what_the_better_line_does(columns, made, better, told):
    known = view_of(*columns, *IDLE[: 10 - len(columns)], deals=2)
    kind, cards = ideas.idea(known, *parsed(made), parsed(better))
    assert told in wording.reason(kind, cards, "card")


def test_a_detour_is_cut_out_and_taught_once_the_game_is_safe():
    known = view_of("?? 2C 7S", "?? 8H", "?? 8D", *IDLE[:7], deals=2)
    assert without_detour(known, parsed("0-1x1 1-2x1 2-1x1 1-2x1")) == parsed("0-2x1")
    won = play_out(spider.deal(1, 1))
    late = spider.Game(won.start)
    while late.position.face_down or late.position.stock or () not in late.position.columns:
        late.play(won.moves[late.move_count])
    start, rest = late.position, won.moves[late.move_count :]
    away = next(m for m in late.legal_moves() if _comes_back(start, m) and m != rest[0])
    moves = [away, spider.Shift(away.target, away.source, away.count), *rest]
    [lesson] = coach(start, moves).lessons
    assert (lesson.kind, lesson.move, lesson.cost) == ("wasted_moves", 1, 0)
    assert len(lesson.line) <= len(rest)


def _comes_back(start, move):
    back = spider.Shift(move.target, move.source, move.count)
    return spider.verify(start, [move, back]).move_count == 2
