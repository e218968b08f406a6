"""Tables that are typed as they look on the screen."""

from itertools import zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spider
from spider.cards import pretty
from spider.files import Choices, FaceDown, Lines, parse_positions
from tests.spider.cli.command import run
from tests.spider.files.positions import played, read_with_notes, refusal, table

TEN_DEEP = table(
    "3H 2H AH JS", "KS QS 7S", "6S 5S", "8S 7S 6S 5S 4S 3S 2S AS 5H 4H", "7H 6H",
    "KH QH JH TH 9S", "4S 3S 2S AS TS", "9H 8H", "KS QS JS", "TS 9S 8S",
)  # fmt: skip
WITH_EMPTY = table("KS QS", "", "JS", "TS 9S 8S", "7S", "", "", "6S 5S 4S", "3S 2S", "AS")
EMPTY_AT_THE_EDGES = table("", "KS QS", "JS", "TS 9S 8S", "7S", "6S 5S 4S", "3S", "2S", "AS", "")
FOUR_DEALS = spider.verify(spider.deal(4, 8), "DDDD").position
FACE_UP = spider.read_position(FOUR_DEALS.to_json() | {"down": [0] * 10})


def cells(position, hidden="??"):
    def cell(card, face_down):
        return hidden if card == "??" else f"[{pretty(card)}]" if face_down else pretty(card)

    columns = [
        [cell(card, depth < down) for depth, card in enumerate(cards)]
        for cards, down in zip(position.columns, position.down, strict=True)
    ]
    return list(zip_longest(*columns, fillvalue=""))


def typed(position, join, hidden="??", heading=None):
    rows = [*([heading] if heading else []), *cells(position, hidden)]
    lines = [f"suits: {position.suits}", *(join(row) for row in rows)]
    runs = " ".join(position.runs) or "-"
    return "\n".join([*lines, f"stock: {' '.join(position.stock)}", f"runs: {runs}"])


def left(row):
    return "".join(f"{cell:<6}" for cell in row).rstrip()


def packed(row):
    return " ".join(filter(None, row))


STYLES = {
    "left": left,
    "right": lambda row: "".join(f"{cell:>7}" for cell in row),
    "tabs": "\t".join,
    "two tabs": "\t\t".join,
    "commas": ",".join,
    "quoted": lambda row: ";".join(f'"{cell}"' for cell in row),
    "from column B of a sheet": lambda row: ",".join(["", *row, ""]),
    "commas, and spaces for gaps": lambda row: left(cell and f"{cell}," for cell in row),
    "dots for gaps": lambda row: " ".join(cell or "." for cell in row),
    "dashes for gaps": lambda row: " ".join(cell or "-" for cell in row),
    "Markdown": lambda row: f"| {' | '.join(row)} |",
    "bars between the cells": " | ".join,
}
each_style = pytest.mark.parametrize("join", STYLES.values(), ids=STYLES)


@each_style
@pytest.mark.parametrize("position", [TEN_DEEP, WITH_EMPTY, played(4, 3, 40).view()])
def test_gaps_show_that_lines_are_rows(position, join):
    assert read_with_notes(typed(position, join), face_down=FaceDown.NONE) == (position, [])


@each_style
@pytest.mark.parametrize(
    "heading",
    [[*"0123456789"], [*"123456789", "10"], [*"ABCDEFGHIJ"], [f"C{n}" for n in range(10)]],
)
def test_numbers_across_the_top_place_the_columns(heading, join):
    for position in (EMPTY_AT_THE_EDGES, FACE_UP):
        text = typed(position, join, heading=heading)
        assert read_with_notes(text, face_down=FaceDown.NONE) == (position, [])


@pytest.mark.parametrize(
    "mark", ["--", "-", "\u2014", "##", "#", "XX", "x", "XXX", "???", "*", "■", "[]", "[ ]", "🂠"]
)
def test_marks_for_face_down_cards(mark):
    view = played(2, 4, 30).view()
    assert read_with_notes("My game\n" + typed(view, left, mark)) == (view, [])


def test_a_top_row_may_count_the_face_down_cards():
    view = spider.deal(4, 2).view()
    rows = [[f"{down} down" for down in view.down], [cards[-1] for cards in view.columns]]
    text = "\n".join(map(",".join, rows)) + "\nstock: 50"
    assert parse_positions(text, allow_hidden=True, suits=4) == [view]


def test_ten_lines_that_read_either_way_are_refused():
    text = typed(FACE_UP, packed)
    assert "say --lines rows or --lines columns" in refusal(text)
    assert "--lines flush-rows" in refusal(text, choices=Choices(Lines.ROWS))
    as_columns, _ = read_with_notes(text, lines=Lines.COLUMNS, face_down=FaceDown.NONE)
    assert as_columns.columns[0] == tuple(cards[0] for cards in FACE_UP.columns)
    assert read_with_notes(text, lines=Lines.FLUSH_ROWS, face_down=FaceDown.NONE) == (FACE_UP, [])


def test_rows_that_may_have_lost_their_gaps_are_refused():
    text = typed(FOUR_DEALS.view(), packed)
    assert "seem to have been lost" in refusal(text, allow_hidden=True)
    assert read_with_notes(text, lines=Lines.FLUSH_ROWS) == (FOUR_DEALS.view(), [])


def test_a_table_that_no_game_reaches_is_loaded_only_with_an_option():
    position = spider.read_position(spider.deal(4, 3).to_json() | {"down": [2] * 10})
    text = typed(position, left)
    assert "no game reaches this table" in refusal(text)
    assert read_with_notes(text, lines=Lines.ROWS) == (position, [])


def test_ten_numbered_lines_may_be_rows_or_columns():
    rows = list(enumerate(cells(TEN_DEEP), 1))
    in_a_sheet = [",A,B,C,D,E,F,G,H,I,J", *(f"{n},{','.join(row)}" for n, row in rows)]
    for lines in (in_a_sheet, [f"{n:<4}{left(row)}" for n, row in rows]):
        text = "\n".join([*lines, "stock: -"])
        assert "say --lines rows or --lines columns" in refusal(text)
        assert read_with_notes(text, lines=Lines.ROWS, face_down=FaceDown.NONE) == (TEN_DEEP, [])


def test_a_row_that_begins_with_a_gap_keeps_it_where_no_bars_frame_the_table():
    position = table("KS", "QS JS", "TS 9S", "8S", "7S 6S", "5S", "4S", "3S", "2S", "AS")
    assert read_with_notes(typed(position, " | ".join)) == (position, [])


def test_ten_rows_with_an_empty_column_and_no_gaps_are_refused():
    first, second, third, *others = map(" ".join, TEN_DEEP.columns)
    text = typed(table(f"{first} {third}", second, "", *others), packed)
    assert "say --lines rows or --lines columns" in refusal(text)
    assert "write - for each empty column" in refusal(text, choices=Choices(Lines.ROWS))


def test_columns_that_are_padded_to_line_up_stay_columns():
    view = spider.deal(4, 1).view()
    lines = [f"{' '.join(cards[:-1]):<15}{cards[-1]}" for cards in view.columns]
    assert read_with_notes("\n".join(["suits: 4", *lines, "stock: 50"])) == (view, [])


def test_lower_case_marks_face_down_cards_where_nothing_else_is_legal():
    position = spider.verify(spider.deal(4, 12), "D").position
    lines = [
        " ".join([*map(str.lower, cards[:down]), *cards[down:]])
        for cards, down in zip(position.columns, position.down, strict=True)
    ]
    text = "\n".join([*lines, f"stock: {' '.join(position.stock)}"])
    assert read_with_notes(text, lines=Lines.COLUMNS) == (position, [])
    for in_one_case in (text.lower(), text.upper()):
        assert "Which cards are face down?" in refusal(in_one_case, choices=Choices(Lines.COLUMNS))


def test_an_unknown_mark_is_named_as_the_reason_that_a_column_was_taken_for_a_title():
    text = "\n".join(f"FD FD FD {cards[-1]}" for cards in FACE_UP.columns) + "\nstock: 50"
    assert "?? for a face-down card (line 10, 'FD FD FD KD'" in refusal(text, allow_hidden=True)


TEXT = typed(TEN_DEEP, left)
FAULTS = [
    (TEXT.replace("   3♠\n", "3♠\n"), "line 7: '3♠' does not stand under one card"),
    (TEXT.replace("   3♠\n", "3♠\n"), "write - for each gap"),
    (TEXT.replace("   3♠\n", "\t3♠\n"), "--lines rows"),
    (TEXT.replace("Q♥", "Q♣"), "line 3: the cards do not make up a 2-suit deck: surplus QC"),
    (TEXT.replace("Q♥", "QX"), "line 3: 'QX' is not a card"),
    (typed(EMPTY_AT_THE_EDGES, left), "line 2: the top row shows 8 of ten columns"),
    (
        typed(spider.deal(4, 3).view(), left).replace("\nstock", "\n??    ??\nstock"),
        "line 8: a hidden card (??) among the face-up",
    ),
    (typed(spider.deal(1, 1), left).replace("[", " ").replace("]", " "), "--face-down none"),
]


@pytest.mark.parametrize(("text", "message"), FAULTS, ids=[message for _, message in FAULTS])
def test_a_table_in_doubt_is_refused(text, message):
    assert message in refusal(text, allow_hidden=True)


def test_rows_that_are_asked_for_must_be_rows():
    text = "KS\nQS JS\nstock: -"
    assert "line 1: the top row" in refusal(text, choices=Choices(Lines.ROWS))


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(st.sampled_from([1, 2, 4]), st.integers(1, 999), st.integers(0, 150), st.booleans())
def test_what_is_drawn_is_read_back(suits, number, moves, hide):
    position = played(suits, number, moves)
    shown = position.view() if hide else position
    text = typed(shown, left, heading=[*"0123456789"])
    for encoding in ("utf-8", "ascii"):
        drawing = run("deal", "--position", "-", stdin=text, encoding=encoding).out
        assert read_with_notes(drawing) == (shown, [])


@pytest.mark.parametrize("position", [TEN_DEEP, EMPTY_AT_THE_EDGES, table(*[""] * 10)])
def test_the_drawing_of_an_endgame_is_read_back(position):
    drawing = run("deal", "--position", "-", stdin=spider.files.format_position(position)).out
    assert read_with_notes(drawing) == (position, [])
