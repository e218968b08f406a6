import math

import pytest

import spider
from spider.solver.attempt import attempt
from spider.solver.deadline import Deadline
from spider.solver.encoding import encode_position
from spider.solver.plans import STYLES, patient_plan, plan
from tests.spider.solver.endgames import one_trap, run, table, wins


def beam(position, style, width):
    """One beam alone, with no complete search to make up for its faults."""
    layout = encode_position(position)
    return attempt(layout, plan(style, len(layout.stock)), width, Deadline(math.inf)).line


@pytest.mark.parametrize("style", STYLES)
def test_the_narrowest_beam_sees_a_win_in_one(style):
    assert beam(table(run("S", "K", "8"), run("S", "7")), style, 1) == (spider.Shift(1, 0, 7),)


@pytest.mark.parametrize("style", STYLES)
def test_it_keeps_enough_cards_to_deal_and_splits_runs_to_fill_the_columns(style):
    assert wins(one_trap(), beam(one_trap(), style, 500))


@pytest.mark.parametrize(("suits", "width", "least"), [(1, 8, 95), (2, 16, 80), (4, 64, 70)])
def test_the_weights_win_most_of_a_hundred_deals_with_a_narrow_beam(suits, width, least):
    deals = [spider.deal(suits, number) for number in range(100_001, 100_101)]
    assert sum(beam(deal, f"quick-{suits}", width) is not None for deal in deals) >= least


@pytest.mark.parametrize("thorough", [False, True])
def test_patient_beams_win_deals_and_leave_the_plain_plan_as_it_was(thorough):
    before = plan("hard", 5).copy()
    deals = [spider.deal(4, number) for number in range(100_001, 100_011)]
    weights, never = patient_plan(5, 0, thorough=thorough), Deadline(math.inf)
    lines = [attempt(encode_position(deal), weights, 500, never).line for deal in deals]
    assert (
        sum(bool(line) and wins(deal, line) for deal, line in zip(deals, lines, strict=True)) >= 8
    )
    assert (plan("hard", 5) == before).all()
