import re
from pathlib import Path

from spider.files import parse_positions
from tests.spider.files.positions import read_moves

PAGE = (Path(__file__).parents[3] / "docs" / "files.md").read_text(encoding="utf-8")
POSITION, ROWS, *MOVE_FILES = re.findall(r"```text\n(.*?)```", PAGE, re.DOTALL)
[SHEET] = re.findall(r"```csv\n(.*?)```", PAGE, re.DOTALL)


def test_the_typed_position():
    [view] = parse_positions(POSITION, allow_hidden=True)
    assert (view.suits, view.down, len(view.stock)) == (4, (5, 3, 5, 5, 0, 4, 4, 0, 4, 4), 50)
    assert view.columns[1][3:] == ("JC", "TC", "9H")


def test_the_table_as_on_the_screen():
    [view] = parse_positions(ROWS, allow_hidden=True)
    assert view.down == (5, 5, 5, 5, 4, 4, 3, 4, 4, 4)
    assert (view.columns[2][5:], view.columns[7][4:]) == (("7S", "6H"), ("AS",))


def test_the_other_spellings_are_the_same_move():
    table = PAGE.partition("### Other spellings")[2].split("\n\n")[2]
    moves = [read_moves(text, first_column=0) for text in re.findall("`(.*?)`", table)]
    assert moves == [["3-7x2"]] * 13


def test_the_move_files_are_the_same():
    read = [read_moves(text) for text in [*MOVE_FILES, SHEET]]
    assert read == [["3-7x2", "D", "0-9", "U"]] * 4


def test_one_bar_says_that_an_endgame_has_no_face_down_cards():
    text = "| KS QS JS 6S 5S\nTS 9S 8S 7S 3S 2S\n4S AS\n" + "-\n" * 7 + "stock: -"
    assert parse_positions(text)[0].face_down == 0
