"""Moves as other programs spell them, and how their columns are counted."""

import json
import random

import pytest

import spider
from spider.files import Fields, replay_moves
from tests.spider.cli.command import run
from tests.spider.files.positions import read_moves, table

START = spider.deal(1, 3)
GAME = spider.Game(START)
_choose = random.Random(1).choice
while GAME.move_count < 40:
    GAME.play(_choose(GAME.legal_moves()))
OURS = [str(move) for move in GAME.moves]


def written(pattern, columns, moves=GAME.moves, deal="deal"):
    return [
        pattern.format(f=columns[move.source], t=columns[move.target], n=move.count)
        if isinstance(move, spider.Shift)
        else deal
        for move in moves
    ]


def replayed(text, start=START, **options):
    notes = []
    return *replay_moves(start, text, note=notes.append, **options), " ".join(notes)


IN_WORDS = [
    "move {n} cards from {f} to {t}",
    "Move {n} card(s) from column {f} to column {t}.",
    "{n} cards: {f} to {t}",
    "move {n} from pile {f} onto pile {t}",
    "from {f} to {t}, {n} cards",
    "{f} to {t} ({n} cards)",
    "col {f} -> col {t} ({n})",
    "{f} to {t} x{n}",
    "move {f} {t} {n}",
]


def test_the_game_has_what_the_spellings_must_carry():
    assert "D" in OURS
    assert any(not move.endswith(("x1", "D")) for move in OURS)


@pytest.mark.parametrize("pattern", IN_WORDS)
@pytest.mark.parametrize("columns", [range(10), range(1, 11), "abcdefghij", "ABCDEFGHIJ"], ids=str)
def test_moves_in_words(pattern, columns):
    lines = written(pattern, columns)
    numbered = [f"{n}. {line}" for n, line in enumerate(lines, 1)]
    for text in ("\n".join(lines), "\n".join(["Deal 3, 1 suit", *numbered]), json.dumps(lines)):
        assert replayed(text)[0] == OURS


@pytest.mark.parametrize(
    ("pattern", "columns", "gap"),
    [
        ("{f}{t}{n}", "abcdefghij", ","),
        ("{f}-{t}x{n}", "ABCDEFGHIJ", " "),
        ("{n}x {f}-{t}", range(10), " "),
        ("{f}-{t} ({n})", range(10), "\n"),
        ("{f},{t},{n}", range(1, 11), "\n"),
        ("{n} cards from {f} to {t}", range(1, 11), ", "),
        ("move {f} to {t}, {n} cards", range(1, 11), "; "),
    ],
)
def test_shorter_spellings_and_many_on_a_line(pattern, columns, gap):
    assert replayed(gap.join(written(pattern, columns)))[0] == OURS


def test_three_numbers_with_the_count_first_are_read_so_when_only_that_is_legal():
    moves, _, notes = replayed("\n".join(written("move {n} {f} {t}", range(1, 11))))
    assert moves == OURS
    assert "from 1, and the numbers read as count,from,to" in notes


def test_a_long_run_is_not_taken_for_a_column():
    start = table("QS JS TS 9S 8S 7S 6S 5S 4S 3S", "KS", "2S", "AS", *[""] * 6)
    assert replayed("10 0 1\n1 2 0", start)[0] == ["0-1x10", "2-0x1"]
    assert read_moves("From,Count,To\n0,12,1") == ["0-1x12"]


@pytest.mark.parametrize("count", ["2.0", '"2,00"', "02", "2.0E+00", "\uff12.\uff10"])
def test_a_count_as_a_spreadsheet_writes_it(count):
    assert read_moves(f"From,To,Count\n0,4,{count}") == ["0-4x2"]


def test_headings_say_which_of_three_numbers_is_which():
    assert replayed("\n".join(["To,Cards,From", *written("{t},{n},{f}", range(1, 11))]))[0] == OURS


@pytest.mark.parametrize("deal", ["Deal.", "deal cards", "draw", "Deal a new row from the stock"])
def test_a_deal_in_words_is_no_title(deal):
    assert read_moves(f"{deal}\nundo last move\n3-7") == ["D", "U", "3-7"]


EITHER_WAY = "move 2 5 1\nmove 7 8 1\nmove 6 8 1"


def test_a_list_that_is_legal_from_0_and_from_1_is_refused():
    command = ["verify", "--suits", 2, "--number", 78, "-", "--json"]
    refused = run(*command, stdin=EITHER_WAY)
    assert (refused.status, refused.out) == (2, "")
    assert "'move 2 5 1' may be '2-5x1' or '1-4x1'. Say which with --first-column" in refused.err
    for first, moves in enumerate(["2-5 7-8 6-8", "1-4 6-7 5-7"]):
        outcome = run(*command, "--first-column", first, stdin=EITHER_WAY)
        assert outcome.objects == [spider.verify(spider.deal(2, 78), moves.split()).to_json()]


def test_a_column_0_or_10_settles_how_columns_are_counted():
    assert read_moves(f"{EITHER_WAY}\n1 to 10")[0] == "1-4x1"
    assert read_moves(f"{EITHER_WAY}\n0 to 1")[0] == "2-5x1"
    for text in ("0 to 1\n1 to 10", "0 1 1\n0 10 1"):
        with pytest.raises(spider.BadInput, match="both a column 0 and a column 10"):
            read_moves(text)


def test_the_one_legal_reading_is_used_and_named():
    moves, verdict, notes = replayed("5 to 8\n8 to 5\n1 to 3", spider.deal(2, 7))
    assert (moves, verdict.valid) == (["4-7", "7-4", "0-2"], True)
    assert "counted from 1" in notes


def test_a_refusal_quotes_the_move_as_it_was_written():
    lines = [*written("move {f} {t} {n}", range(1, 11)), "move 4 4 1"]
    error = replayed("\n".join(lines))[1].error
    assert (error.code, error.index) == ("same_column", 40)
    assert error.message.startswith("line 41: 'move 4 4 1' (3-3x1): ")


def test_our_notation_counts_from_0_but_says_when_1_would_work():
    text = " ".join(written("{f}-{t}x{n}", range(1, 11)))
    hint = "legal with --first-column 1, which counts the columns from 1."
    assert replayed(text)[1].error.message.endswith(f"All the moves are {hint}")
    assert replayed(f"{text} 4-4")[1].error.message.endswith(f"The first 40 moves are {hint}")
    assert "--first-column" not in replayed(" ".join([*OURS, "4-4"]))[1].error.message
    assert replayed(text, first_column=1)[0] == OURS
    assert "Columns are 1 to 10" in replayed("0-3", first_column=1)[1].error.message


@pytest.mark.parametrize(
    "line",
    [
        "Karte von 0 nach 7",
        "take the top card of column 3 and put it on column 7",
        "move one card from zero to seven",
        "7H onto 8S",
        "queen onto king",
        "Move the 7 left",
        "col3 => col7",
        "from column c over to column h",
        "mvoe 3 7",
        "KH into the empty column",
        "click the stock",
        "move 11 cards from 12 to 3",
        "3から7へ",
        "ja, ea, oops",
        "first column to the eighth",
        "move 1st column to 8th",
        "from A into H",
        "von H nach A",
        "Moved 6 of spades",
        "hit the stock",
        "stock",
        "deal_cards",
        "deal twice",
        "Deal x2",
        "deal 3 times",
        "Dael",
        "Geben",
    ],
)
def test_a_first_line_that_may_be_a_move_is_not_passed_over(line):
    with pytest.raises(spider.BadInput, match=r"line 1: .* or say --title-lines 1"):
        replayed(f"{line}\ndeal")
    assert replayed(f"{line}\ndeal", title_lines=1)[0] == ["D"]


@pytest.mark.parametrize(
    "line",
    [
        "Deal 7, 2 suits",
        "Game 3 of 5",
        "Two suits, deal 5, won in 9 moves",
        "Saved 1/2/2026 at 9:05",
        "3 May, second try",
        "Move list 1",
        "No,From,To,Count",
        "First win on the second day",
        "A game I won",
        "Solution 1 of 2",
    ],
)
def test_a_title_with_numbers_is_still_a_title(line):
    assert read_moves(f"{line}\n3-7") == ["3-7"]


@pytest.mark.parametrize(
    "line", ["Hi there", "Windows 7, 2 decks, 3 runs", "spider_2_5.txt", "解法"]
)
def test_any_words_are_a_title_if_no_move_could_come_before_the_rest(line):
    assert replayed("\n".join([line, *OURS]))[0] == OURS


@pytest.mark.parametrize("first", [0, 1, 5, 98])
@pytest.mark.parametrize("gap", ["\n", " "])
def test_rising_numbers_in_brackets_number_the_moves(first, gap):
    moves = ["4-7", "7-4x2", "0-2", "D", "U"]
    text = gap.join(f"{move} ({n})" for n, move in enumerate(moves, first))
    assert replayed(text, spider.deal(2, 7))[0] == moves


@pytest.mark.parametrize("heading", ["Anzahl", "Number"])
def test_a_heading_that_may_or_may_not_be_the_count(heading):
    start = table("KS QS JS TS 9S 8S 7S", "6S 5S 4S 3S 2S AS", *[""] * 8)
    text = f"From,To,{heading}\n0,2,1"
    with pytest.raises(spider.BadInput, match="--fields from,to,count or --fields from,to,number"):
        replayed(text, start)
    assert replayed(text, start, fields=Fields.COUNT_LAST)[0] == ["0-2x1"]
    assert replayed(text, start, fields=Fields.NUMBER_LAST)[0] == ["0-2"]


def test_letters_among_numbered_columns_are_a_slip():
    assert read_moves("3-7 ad D") == ["3-7", "ad", "D"]
