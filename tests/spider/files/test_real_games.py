"""Real games in every form: each file is read rightly or refused, and never misread."""

import re
from contextlib import suppress
from itertools import zip_longest

import pytest

import spider
from spider.files import Choices, FaceDown, Fields, Lines, StockOrder, parse_positions, replay_moves
from tests.spider.files import forms

POSITIONS, MOVE_LISTS = 12, 40
RULES = {"lower case": FaceDown.LOWER_CASE}
FIELDS = {"count first": Fields.COUNT_FIRST, "numbered pairs": Fields.NUMBER_FIRST}


def outcome(read, *arguments, **options):
    """What was read, or None for a refusal, which must say what to do."""
    try:
        return read(*arguments, **options)
    except spider.BadInput as refusal:
        message = str(refusal)
    assert re.search("--[a-z]|write - for each", message), message
    return None


def position_in(text, **choices):
    [position] = parse_positions(text, allow_hidden=True, choices=Choices(**choices))
    return position


def verdict_on(start, text, **options):
    return replay_moves(start, text, **options).verdict


@pytest.mark.parametrize("layout", forms.LAYOUTS)
def test_a_position_is_read_rightly_or_refused(layout):
    for mark in forms.MARKS:
        for position in forms.real_positions(POSITIONS, seed=layout + mark):
            text, meant = forms.typed_position(position, layout, mark)
            read = outcome(position_in, text)
            assert read in (meant, None), text
            if read is None and layout in forms.WHOLE_LAYOUTS and mark != "no mark":
                lines = Lines.COLUMNS if "columns" in layout else Lines.ROWS
                rule = RULES.get(mark, FaceDown.NONE)
                assert position_in(text, lines=lines, face_down=rule) == meant, text


@pytest.mark.parametrize("layout", forms.WHOLE_LAYOUTS)
def test_a_table_that_marks_its_face_down_cards_seldom_needs_an_option(layout):
    positions = [p for p in forms.real_positions(POSITIONS, seed=layout) if p.face_down]
    typed = [forms.typed_position(position, layout, "??") for position in positions]
    assert sum(outcome(position_in, text) == meant for text, meant in typed) >= len(typed) - 1


@pytest.mark.parametrize("long_columns", [(0, 1, 2, 3), (0, 3, 6, 9), (6, 7, 8, 9)])
@pytest.mark.parametrize("layout", forms.LAYOUTS)
def test_a_whole_deck_is_laid_out_as_it_was_drawn_or_refused(layout, long_columns):
    deal = spider.deal(4, sum(long_columns))
    long, short = iter(deal.columns[:4]), iter(deal.columns[4:])
    columns = [list(next(long if n in long_columns else short)) for n in range(10)]
    meant = spider.read_position({"columns": columns, "stock": list(deal.stock)})
    stock = map(" ".join, zip_longest(*[iter(deal.stock)] * 10))
    text = "\n".join([*forms.LAYOUTS[layout](columns), "", *stock])
    with suppress(spider.BadInput):
        assert position_in(text, stock_order=StockOrder.FRONT) == meant, text
    with pytest.raises(spider.BadInput):
        position_in(text)


@pytest.mark.parametrize("first_column", [0, 1])
@pytest.mark.parametrize("spelling", forms.SPELLINGS)
def test_moves_are_read_rightly_or_refused(spelling, first_column):
    for start, moves in forms.real_move_lists(MOVE_LISTS, seed=f"{spelling}{first_column}"):
        meant = spider.verify(start, forms.moves_meant(moves, spelling))
        if not meant.valid:
            continue
        text = forms.typed_moves(moves, spelling, first_column)
        read = outcome(verdict_on, start, text)
        assert read in (meant, None), text
        if read is None:
            options = {
                "first_column": first_column,
                "fields": FIELDS.get(spelling, Fields.COUNT_LAST),
                "title_lines": 1 if spelling == "titled" else None,
            }
            assert verdict_on(start, text, **options) == meant, text


@pytest.mark.parametrize("write", forms.OUR_LISTS.values(), ids=forms.OUR_LISTS)
def test_our_notation_needs_no_option(write):
    for start, moves in forms.real_move_lists(MOVE_LISTS, seed=0):
        ours = list(map(str, moves))
        assert verdict_on(start, write(ours)) == spider.verify(start, ours)
