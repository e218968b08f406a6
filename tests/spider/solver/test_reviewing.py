import pytest

import spider
from benchmarks.solver_deals import beyond_proof
from spider.solver import review, solve
from spider.solver.history import History
from tests.spider.solver.endgames import dead_end, one_trap, run, table, wins

AMPLE = 120


def position_after(start, moves):
    return spider.verify(start, moves).position


def test_a_won_game_was_winnable_throughout():
    start = spider.deal(2, 100_001)
    moves = solve(start, seconds=AMPLE).moves
    found = review(start, moves, seconds=0)
    assert found.verdicts == ("winnable",) * (len(moves) + 1)
    assert (found.last_winnable, found.line) == (len(moves), ())


def test_it_finds_the_losing_move():
    found = review(one_trap(), ["0-1", "3-2"], seconds=AMPLE)
    assert found.verdicts == ("winnable", "lost", "lost")
    assert found.last_winnable == 0
    assert wins(one_trap(), found.line)


def test_an_undo_leads_out_of_a_lost_position_but_does_not_save_it():
    moves = ["0-1", "3-2", "U", "U", "3-2", "0-1"]
    found = review(one_trap(), moves, seconds=AMPLE)
    assert found.verdicts == ("winnable", "lost", "lost", "lost", "winnable", "winnable", "lost")
    assert found.last_winnable == 5
    assert wins(position_after(one_trap(), moves[:5]), found.line)


def test_a_game_that_could_never_be_won_has_no_line():
    found = review(dead_end(), [], seconds=AMPLE)
    assert (found.verdicts, found.last_winnable, found.line) == (("lost",), None, ())


def test_what_is_not_proven_stays_unknown_and_progress_only_rises():
    fractions = []
    found = review(beyond_proof(), [], seconds=0.3, progress=fractions.append)
    assert (found.verdicts, found.last_winnable) == (("unknown",), None)
    assert fractions == sorted(fractions)
    assert fractions[0] >= 0
    assert fractions[-1] == 1


def test_ten_thousand_moves():
    start = spider.deal(1, 100_001)
    found = review(start, ["D", "U"] * 5000, seconds=AMPLE)
    assert found.verdicts == ("winnable",) * 10_001
    assert wins(start, found.line)


def test_a_win_spreads_back_along_moves_and_on_through_reversible_ones():
    start = table(run("S", "K", "8"), run("S", "7"))
    history = History(start, ["1-2x3", "2-3x3"])
    history.mark_winnable(history.visits[1], (spider.Shift(1, 0, 4), spider.Shift(2, 0, 3)))
    assert history.outlooks == ["winnable"] * 3
    for spot in history.visits:
        assert wins(history.positions[spot], history.winning_line(spot))


def test_bad_games_are_refused():
    with pytest.raises(spider.IllegalMove):
        review(one_trap(), ["U"])
    with pytest.raises(spider.BadInput, match="hidden"):
        review(one_trap().view(), [])
