from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given, settings

import spider
from spider.player import STRENGTHS, Player, play_out, warm_up
from spider.player.choosing import choose_ending
from spider.player.columns import column_key
from spider.player.styles import STYLES
from tests.spider.player.tables import (
    FULL_RUN,
    after,
    any_position,
    view_of,
    with_hidden_cards_reversed,
)

#: Everything that the expert does, on a small budget.
QUICK_EXPERT = replace(STYLES["expert"], nodes=200, patience=2_000, sample_nodes=20, deal_samples=2)


def play_checked(position, player):
    """Play a game, checking that each line stops exactly where something new is seen."""
    game = spider.Game(position)
    while line := player.choose(game.view()):
        passed = {game.position}
        for move in line[:-1]:
            assert not game.play(move).reveals
            assert game.position not in passed
            passed.add(game.position)
        assert game.play(line[-1]).reveals or game.won
    assert game.undo_count == 0
    return game


def wins(strength, suits, deals):
    player = Player(strength)
    return sum(play_out(spider.deal(suits, 200_000 + n), player).won for n in range(deals))


@pytest.mark.parametrize("suits", [1, 2, 4])
@pytest.mark.parametrize("strength", STRENGTHS)
def test_a_line_ends_at_its_first_new_card(strength, suits):
    game = play_checked(spider.deal(suits, 200_001), Player(strength))
    assert not game.position.stock


@settings(max_examples=120, deadline=None, derandomize=True)
@given(any_position())
def test_any_position_is_played_by_the_rules_until_no_deal_is_possible(position):
    end = play_checked(position, Player(QUICK_EXPERT)).position
    assert not end.stock or sum(map(len, end.columns)) < 10 or end == position


def test_the_club_player_wins_many_two_suit_games_and_far_more_than_the_beginner():
    club = wins("club", 2, 60)
    assert club >= 26
    assert club >= wins("beginner", 2, 60) + 12


def test_the_expert_wins_four_suit_games():
    assert wins("expert", 4, 8) >= 2


def test_hidden_cards_make_no_difference():
    game, player = spider.Game(spider.deal(4, 200_002)), Player(QUICK_EXPERT)
    while line := player.choose(game.view()):
        assert player.choose(game.position) == line
        assert player.choose(with_hidden_cards_reversed(game.position)) == line
        game.play_all(line)
    assert game.move_count > 20


def test_earlier_games_make_no_difference():
    used = Player(QUICK_EXPERT, seed=3)
    for suits in (4, 1):
        play_out(spider.deal(suits, 200_003), used)
    start = spider.deal(2, 200_004)
    assert play_out(start, used).moves == play_out(start, Player(QUICK_EXPERT, seed=3)).moves


def test_players_in_threads_play_as_they_do_alone_and_seeds_vary_their_play():
    def moves(seed):
        return tuple(play_out(spider.deal(2, 200_005), Player("club", seed)).moves)

    seeds = [0, 1, -1, 2**70 + 5]
    with ThreadPoolExecutor(len(seeds)) as pool:
        together = list(pool.map(moves, seeds))
    assert together == [moves(seed) for seed in seeds]
    assert len(set(together)) == len(seeds)


def test_warming_up_leaves_nothing_to_compile_and_the_kernels_release_the_gil():
    warm_up()
    play_out(spider.deal(1, 200_006), Player(QUICK_EXPERT))
    for kernel in (choose_ending, column_key):
        assert len(kernel.signatures) == 1
        assert kernel.targetoptions["nogil"]


@pytest.mark.parametrize("strength", STRENGTHS)
def test_a_run_is_split_to_fill_every_column_for_a_deal(strength):
    view = view_of("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", suits=1, deals=4, runs="SSSS")
    line = Player(strength).choose(view)
    assert line[-1] is spider.DEAL
    assert len(after(view, line).stock) == 30


def test_a_run_is_not_finished_if_too_few_cards_would_be_left_to_deal_on():
    view = view_of(FULL_RUN.removesuffix(" AS"), "AS", "KS QS JS", suits=1, deals=1, runs="S" * 6)
    end = after(view, Player("expert").choose(view))
    assert not end.stock
    assert len(end.runs) == 6


def test_a_known_ending_is_played_to_the_win():
    view = view_of(
        "KS QS JS TS 9S 8S 7H 6H 5H 4H 3S 2S AS",
        "KH QH JH TH 9H 8H 7S 6S 5S 4S 3H 2H AH",
        suits=2,
        runs="SSSHHH",
    )
    assert after(view, Player("beginner").choose(view)).won


@pytest.mark.parametrize(
    "view",
    [
        pytest.param(view_of("", suits=1, runs="S" * 8), id="won"),
        pytest.param(view_of("KS QS", "5S", suits=1, deals=1, runs="S" * 7), id="too few cards"),
        pytest.param(view_of(*["?? KS"] * 8, "?? 2S", "?? 2S", suits=1), id="no move"),
    ],
)
def test_it_resigns_when_nothing_can_be_done(view):
    assert Player().choose(view) == []


def test_bad_input_is_named():
    start = spider.deal(1, 200_007)
    with pytest.raises(spider.BadInput, match="beginner, club, expert"):
        Player("master")
    with pytest.raises(spider.BadInput, match="every card known"):
        play_out(start.view())
    with pytest.raises(spider.BadInput, match="deck"):
        Player().choose(replace(start, stock=start.stock * 2))
    too_much = ({"patience": 10**6}, {"sample_nodes": 10**5}, {"candidates": 99}, {"polish": 10**4})
    senseless = ({"polish": -1}, {"thrift": -0.1}, {"early_share": 0}, {"early_share": 1.5})
    for change in (*too_much, *senseless):
        with pytest.raises(spider.BadInput, match="a style must"):
            Player(replace(QUICK_EXPERT, **change))
