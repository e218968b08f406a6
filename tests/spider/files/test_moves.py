import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spider
from spider.files import decode, replay_moves
from tests.spider.files.positions import read_moves

MOVES = ["3-7x2", "D", "0-9", "U", "1-2x13"]
QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def numbered(pattern, first=1):
    return "\n".join(pattern.format(n, move) for n, move in enumerate(MOVES, first))


SAME = {
    "spaces": " ".join(MOVES),
    "commas": ", ".join(MOVES),
    "semicolons": ";".join(MOVES) + ";",
    "tabs": "\t".join(MOVES),
    "comments": "# 4-5\n\n" + " # or 4-5\n".join(MOVES),
    "title": "My 4-suit win of 2026-12-25\n-----\n" + "\n".join(MOVES),
    "title that begins like a move": "Deal 12\n" + "\n".join(MOVES),
    "code fence": "```\n" + "\n".join(MOVES) + "\n```",
    "1.": numbered("{}. {}"),
    "1. with no space": numbered("{}.{}"),
    "1)": numbered("{:>3}) {}"),
    "(1)": numbered("({}) {}"),
    "0:": numbered("{}: {}", 0),
    "from the middle of a game": numbered("{}. {}", 98),
    "numbered on one line": numbered("{}. {}").replace("\n", " "),
    "title that ends like a number": "Deal 12:\n" + "\n".join(MOVES),
    "two a line": "1. 3-7x2 D\n2. 0-9 U\n3. 1-2x13",
    "spreadsheet": "Solution,\n,\nNo,Move\n" + numbered('{},"{}"'),
    "word processor": "3\u20137×2 D 0\u20149 U 1\u22122×13",
    "spaced out": "3 - 7 x 2, D, 0 -> 9, U, 1→2 x13",
    "words": "3-7x2\ndeal\n0-9\nUndo\n1-2x13",
    "JSON list": json.dumps(MOVES, indent=1),
    "JSON solution": json.dumps({"status": "solved", "moves": MOVES}),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_ways_of_typing_and_saving_moves(text, encoding):
    assert read_moves(decode(text.replace("\n", "\r\n").encode(encoding))) == MOVES


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("deal\n3-7", ["D", "3-7"]),
        ("1 deal\n2 3-7", ["D", "3-7"]),
        ("nonsense", ["nonsense"]),
        ("0-10x1\nD", ["0-10x1", "D"]),
        ("3_7\nD", ["3_7", "D"]),
        ("3-7xxx2\nD", ["3-7xxx2", "D"]),
        ("07-Mar\nD", ["07-Mar", "D"]),
        ("1. oops\n2. D", ["oops", "D"]),
        ("oops 3-7\nD", ["oops", "3-7", "D"]),
        ("D\noops\nD", ["D", "oops", "D"]),
        ("37 4-5", ["37", "4-5"]),
        ("3-7 2\n4-5", ["3-7", "2", "4-5"]),
        ("3 7\nD", ["3", "7", "D"]),
        ("3.7\nD", ["3.7", "D"]),
    ],
)
def test_a_slip_is_kept_for_the_rules_to_refuse(text, moves):
    assert read_moves(text) == moves


def test_moves_know_their_lines_and_the_title_is_reported():
    notes = []
    replay = replay_moves(spider.deal(1, 1), "Monday\n\nD U\n# why?\nU", note=notes.append)
    assert replay.verdict.error.message.startswith("line 5: 'U': ")
    assert notes == ["Line 1, 'Monday', was read as a title."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1. D\n10. U\n2. D", "line 3: number 2 comes after 10"),
        ('{"moves": ["D"]}\n{"moves": ["D"]}', "line 2: a second JSON value"),
        ('["D", 3]', "line 1: JSON moves are a list of strings"),
        ('["D",\n"U"', "line 2: broken JSON"),
        ('From,To,Notes\n4,7,"or else\n0-2"', "line 2: a quoted cell does not end on its line"),
        ("", "it holds no moves"),
        ("# later\n", "it holds no moves"),
        ("From,To\n", "it holds no moves"),
        ("[]", "it holds no moves"),
    ],
)
def test_a_list_in_doubt_is_refused(text, message):
    with pytest.raises(spider.BadInput, match=message):
        read_moves(text)


COLUMN = st.integers(0, 9)
MOVE = st.builds(spider.Shift, COLUMN, COLUMN, st.none() | st.integers(1, 13)).map(str)
GAP = st.sampled_from([" ", ",", "; ", "\t", "\n", "\n\n", " # 1-2\n"])


@QUICK
@given(
    st.lists(st.tuples(MOVE | st.sampled_from("DUdu"), GAP), min_size=1),
    st.sampled_from(["", "{}. ", "{})", "{}: "]),
    st.sampled_from(["", "Deal 7\n", "my game\n\n"]),
)
def test_any_mix_of_habits_keeps_every_move(moves, number, title):
    text = "".join(number.format(n) + move + gap for n, (move, gap) in enumerate(moves, 1))
    assert read_moves(title + text) == [move for move, _ in moves]


@QUICK
@given(st.binary() | st.text('0123-x.:) \nDUdeal#["]{}').map(str.encode))
def test_anything_else_gets_a_verdict_or_a_message(data):
    try:
        moves = read_moves(decode(data))
    except spider.BadInput:
        return
    verdict = spider.verify(spider.deal(1, 1), moves)
    assert verdict.move_count == (verdict.error.index if verdict.error else len(moves))
