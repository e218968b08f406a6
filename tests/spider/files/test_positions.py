import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spider
from spider.cards import pretty
from spider.files import Choices, FaceDown, decode, format_position, parse_positions
from tests.spider.files.positions import played, refusal

DEAL = spider.deal(4, 1)
LINES = [" ".join([*cards[:-1], "|", cards[-1]]) for cards in DEAL.columns]
LINES.append("stock: " + " ".join(DEAL.stock))
TEXT = "\n".join(LINES) + "\n"
JSON = json.dumps(DEAL.to_json())
CARD = re.compile(r"\b[A2-9TJQK][SHDC]\b")
QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def respelled(spell, text=TEXT):
    return CARD.sub(lambda card: spell(card[0]), text)


def with_line(number, line):
    return "\n".join([*LINES[: number - 1], *([line] if line else []), *LINES[number:]])


def labelled(pattern, first):
    columns = [pattern.format(n) + line for n, line in enumerate(LINES[:10], first)]
    return "\n".join([*columns, LINES[10]])


SAME = {
    "as documented": TEXT,
    "lower case": TEXT.lower(),
    "upper case": TEXT.upper(),
    "10h": respelled(lambda card: card.replace("T", "10").lower()),
    "symbols": respelled(pretty),
    "emoji": respelled(lambda card: pretty(card) + "\ufe0f"),
    "outlines": respelled(pretty).translate(str.maketrans("♠♥♦♣", "♤♡♢♧")),
    "suit first": respelled(lambda card: pretty(card)[-1] + pretty(card)[:-1]),
    "suit apart": respelled(lambda card: f"{pretty(card)[:-1]} {card[1]}"),
    "full width": respelled(lambda card: "".join(chr(ord(c) + 0xFEE0) for c in card)),
    "coloured": respelled(lambda card: f"\x1b[1;31m{card}\x1b[0m"),
    "commas": TEXT.replace(" ", ", "),
    "semicolons": TEXT.replace(" ", ";"),
    "tabs": TEXT.replace(" ", "\t"),
    "no-break spaces": TEXT.replace(" ", "\xa0"),
    "spreadsheet": "sep=;\n"
    + "".join(";".join(f'"{word}"' for word in line.split()) + ";;\n" for line in LINES)
    + ";;;;\n",
    "tight bars": TEXT.replace(" | ", "|"),
    "blank lines": "\n \n" + TEXT.replace("\n", "\n\n"),
    "comments": "# KS | QS\n" + TEXT.replace("\n", " # not 7S\n"),
    "title": "My game\n=======\n" + TEXT,
    "title with a card in it": "As it stood on 25-12 | 4 suits\n" + TEXT,
    "title that begins like a heading": "Stock trouble\n" + TEXT,
    "title with a number": "4 suits\n" + TEXT,
    "title in brackets": "[Monday]\n" + TEXT,
    "code fence": f"```text\n{TEXT}```\n",
    "numbered from 0": labelled("{}: ", 0),
    "numbered from 1": labelled("{}. ", 1),
    "named columns": labelled("Column {}: ", 1),
    "row numbers": labelled("{}\t", 1),
    "stock without its colon": TEXT.replace("stock:", "Stock"),
    "stock on several lines": format_position(DEAL),
    "title between stars": "** Monday **\n* * *\n" + TEXT,
    "title that is nearly a column": "(4S)\n-- 4S --\n" + TEXT,
    "comments that hold only cards": "## KS QS\n" + TEXT.replace("\n", " # 7S\n"),
    "face-down cards in brackets": re.sub(r"(\w\w) (?=.*\|)", r"[\1] ", TEXT).replace("|", ""),
    "face-down cards in one bracket": re.sub(r"(.*) \|", r"(\1)", TEXT),
    "face-down cards as PySol marks them": re.sub(r"(\w\w) (?=.*\|)", r"<\1> ", TEXT),
    "face-down cards with a star": re.sub(r"(\w\w) (?=.*\|)", r"*\1 ", TEXT).replace("|", ""),
    "JSON": JSON,
    "indented JSON": json.dumps(DEAL.to_json(), indent=2),
    "JSON with symbols": respelled(pretty, JSON),
    "JSON with a title, fence and comment": f"My game\n```json\n// mine\n{JSON}\n```",
    "JSON in an answer of the API": f'{{"number": 1, "position": {JSON}}}',
    "JSON with defaults": json.dumps({"Columns": DEAL.columns, "Stock": DEAL.stock}),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_ways_of_typing_one_position(text):
    assert parse_positions(text) == [DEAL]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_ways_of_saving_it(encoding, line_end):
    is_marked = not encoding.endswith(("-le", "-be"))
    for text in (SAME["symbols"] if is_marked else TEXT, SAME["indented JSON"]):
        assert parse_positions(decode(text.replace("\n", line_end).encode(encoding))) == [DEAL]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_suit_symbols_in_utf_16_need_a_byte_order_mark(encoding):
    with pytest.raises(spider.BadInput, match="save it as plain text in UTF-8"):
        decode(SAME["symbols"].encode(encoding))


def test_a_title_in_a_windows_code_page():
    assert parse_positions(decode(f"Partie de Noël\n{TEXT}".encode("cp1252"))) == [DEAL]


def test_a_column_without_a_bar_is_face_up_if_a_game_could_have_left_it_so():
    text = with_line(2, LINES[1].replace("|", ""))
    assert "line 2: column 1 is out of order, and has no mark" in refusal(text)
    [position] = parse_positions(text, choices=Choices(face_down=FaceDown.NONE))
    assert position.down == (5, 0, 5, 5, 4, 4, 4, 4, 4, 4)
    assert parse_positions(text, choices=Choices(face_down=FaceDown.ALL_BUT_TOP)) == [DEAL]


@pytest.mark.parametrize("empty", ["-", "\u2014", "| -", "empty"])
def test_an_endgame_has_empty_columns_and_implies_its_runs(empty):
    text = "KS QS JS 10S 9S 8S 7S\n6S 5S 4S 3S 2S AS\n" + f"{empty}\n" * 8 + "stock:"
    [position] = parse_positions(text)
    assert [len(cards) for cards in position.columns] == [7, 6] + [0] * 8
    assert (position.suits, position.face_down, position.runs) == (1, 0, ("S",) * 7)


@pytest.mark.parametrize("stock", ["50", "50 cards", "5 deals", "??x50", "?? " * 50])
@pytest.mark.parametrize("hidden", [lambda n: "?? " * n + "|", lambda n: "? " * n, "??x{}".format])
def test_hidden_cards(hidden, stock):
    columns = [f"{hidden(len(cards) - 1)} {cards[-1]}\n" for cards in DEAL.columns]
    text = "".join(columns) + f"stock: {stock}"
    assert parse_positions(text, allow_hidden=True) == [DEAL.view()]
    assert "line 1: a hidden card" in refusal(text)


MARKS = ["##", "#", "XX", "x", "--", "**", "[]", "[ ]", "[??]", "░░", "🂠"]
COUNTS = [
    "{} face down,",
    "{} face-down cards +",
    "{} hidden:",
    "({})",
    "[{} down]",
    "{}x??",
    "##x{}",
]


@pytest.mark.parametrize("label", ["", "{}: ", "Column {}: ", "{}\t"])
@pytest.mark.parametrize("hidden", MARKS + COUNTS)
def test_other_marks_for_face_down_cards(hidden, label):
    view = played(4, 2, 25).view()
    lines = [
        label.format(n)
        + (hidden.format(down) if hidden in COUNTS else " ".join([hidden] * down))
        + f" {' '.join(cards[down:])}"
        for n, (cards, down) in enumerate(zip(view.columns, view.down, strict=True))
    ]
    text = "\n".join(["## My game", *lines, f"stock: {len(view.stock)} cards left"])
    assert parse_positions(text, allow_hidden=True, suits=4) == [view]


def test_one_face_down_card_written_as_hashes():
    text = "## KS QS JS TS 9S 8S\n6S 5S 4S 3S 2S AS\n" + "-\n" * 8 + "stock: -"
    assert parse_positions(text, allow_hidden=True)[0].columns[0][:2] == ("??", "KS")
    assert "A # was read as the start of a comment" in refusal(text.replace(" 8S", ""))


FAULTS = [
    (with_line(4, "AH [KD] 4D 6C QD 3D"), "line 4: '[KD]' is not a card; it is marked as face"),
    (TEXT.replace("stock:", "stock: 4 deals\n"), "line 11: the stock is said to have 40 cards"),
    (with_line(4, "AH KD 4D 6C 7S | 3D"), "lines 3, 4, 5: the cards do not make up a 4-suit deck"),
    (with_line(4, "AH KD 4D 6C 7S | 3D"), "surplus 7S; missing QD"),
    ("suits: 2\n" + TEXT, "a 2-suit deck: surplus 2C (2)"),
    (TEXT + "runs: S", "surplus 2S, 3S, 4S"),
    (with_line(4, "AH KD 4D 6C | 3D"), "lines 1 to 11: the cards do not make up"),
    (with_line(4, "AH KD 4D 6C | 3D"), "deck: missing QD"),
    (with_line(11, LINES[10][:-30]), "missing 2S, 4H, 5D"),
    (format_position(spider.deal(1, 1))[:-30], "lines 2 to 15: the cards do not make up"),
    (with_line(11, LINES[10][:-3]), "missing 4H"),
    (with_line(1, "TS JD 4X TC 3H | 8C"), "line 1: '4X' is not a card"),
    (with_line(4, "1H KD 4D 6C QD | 3D"), "line 4: '1H' is not a card; write A for an ace"),
    (with_line(4, "A? KD 4D 6C QD | 3D"), "line 4: 'A?' is not a card; its suit is lost"),
    (with_line(5, "7 7H 8H AC | 3C"), "line 5: '7' is not a card; it needs a suit"),
    (with_line(4, "AH KD | 4D 6C QD | 3D"), "line 4: more than one |"),
    (with_line(4, "AH KD 4D 6C QD 3D |"), "line 4: the column ends face down"),
    (with_line(4, "?? ?? ?? ?? ?? | 3D"), "line 4: a hidden card (??), but every card must"),
    (with_line(4, ""), "line 10: the stock comes after 9 of ten columns"),
    (with_line(1, "KX"), "line 1, 'KX', is no column"),
    (with_line(4, "AH KD 4D\n6C QD | 3D"), "line 11: after ten columns comes a line"),
    (with_line(4, LINES[3] + "\nnot sure here"), "line 5: 'not sure here' is not a column"),
    (with_line(11, ""), "line 10: no line beginning 'stock:'"),
    (TEXT.replace("stock", "stok"), "line 11: after ten columns comes"),
    (TEXT + TEXT, "line 22: a second 'stock:' line"),
    (TEXT.replace("|", ""), "say --lines rows or --lines columns"),
    (labelled("{}: ", 1).replace("3: ", "4: "), "line 3: the columns are numbered"),
    ("suits: 3\n" + TEXT, "line 1: suits must be 1, 2 or 4"),
    (TEXT + "runs: 2", "line 12: list the suit of each run"),
    ("", "there is no position in it"),
    ("KS\n" * 100_000, "line 201: too many lines"),
    ("??x99 " * 300, "line 1: the line is too long for a position"),
    ("??x99 " * 100_000, "line 1: the line is too long"),
    (f"{JSON}\n{JSON[:-9]}", "line 2: broken JSON"),
    (f"{JSON}\n{JSON[:-1]}", "line 2: broken JSON at character"),
    (f"\n\n{JSON[:-1]},}}", "line 3: "),
    (f"{JSON}\n\n{JSON.replace('TS', 'AS', 1)}", "line 3: the cards do not make up"),
    (f"{JSON[1:]}\n{JSON}", "is neither a title nor whole JSON"),
    ("{suits: 4}", "line 1: broken JSON at character 2"),
    (f"[{JSON}, 7]", "line 1, position 2: a position is a JSON object"),
    (JSON.replace('"down"', '"dwon"'), "'dwon' is not a field of a position; write 'down'"),
    (JSON.replace('"runs"', '"down"'), "line 1: 'down' is given twice"),
    ('{"columns": ' + "[" * 100_000, "nests too deep"),
    ('{"suits": ' + "9" * 5000 + "}", "huge number"),
]


@pytest.mark.parametrize(("text", "message"), FAULTS, ids=[message for _, message in FAULTS])
def test_a_fault_gets_its_line_and_cause(text, message):
    assert message in refusal(text)


def test_many_positions():
    deals = [spider.deal(2, number) for number in (1, 2, 3)]
    objects = [deal.to_json() for deal in deals]
    assert parse_positions("\n".join(map(json.dumps, objects))) == deals
    assert parse_positions(json.dumps(objects, indent=1)) == deals


def test_the_suits_asked_for_fill_in_but_never_overrule():
    view = spider.deal(2, 1).view()
    text = format_position(view)
    [guessed] = parse_positions(text.removeprefix("suits: 2"), allow_hidden=True, suits=4)
    assert guessed.suits == 4
    assert "says 2 suits" in refusal(text, allow_hidden=True, suits=4)
    assert "not the 2" in refusal(JSON, suits=2)


@settings(QUICK, max_examples=40)
@given(st.sampled_from([1, 2, 4]), st.integers(1, 999), st.integers(0, 150))
def test_what_is_written_is_read_back(suits, number, moves):
    position = played(suits, number, moves)
    for shown in (position, position.view()):
        assert parse_positions(format_position(shown), allow_hidden=True) == [shown]


@QUICK
@given(st.integers(0, len(TEXT) - 1), st.integers(0, 3), st.text("AT19SHx?♥ ,\n#-:.", max_size=3))
def test_a_slip_never_gives_other_cards(start, length, typed):
    try:
        [position] = parse_positions(TEXT[:start] + typed + TEXT[start + length :])
    except spider.BadInput as error:
        named = str(error)
    else:
        named = "line"
        assert (position.columns, position.stock) == (DEAL.columns, DEAL.stock)
    assert named.startswith("line")


PIECES = st.sampled_from([*LINES, JSON, "runs:", "suits:", "stock:", "-", "|", "??", "{", '["'])


@QUICK
@given(st.binary() | st.lists(PIECES | st.text(max_size=5)).map("\n".join).map(str.encode))
def test_anything_else_is_refused_in_words(data):
    try:
        positions = parse_positions(decode(data), allow_hidden=True)
    except spider.BadInput:
        return
    assert positions == [spider.read_position(p.to_json(), allow_hidden=True) for p in positions]
