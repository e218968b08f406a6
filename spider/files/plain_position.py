"""The plain text forms of a position. Every reading is tried, and only one may be legal."""

import re
from functools import partial

from spider.cards import COLUMNS
from spider.errors import BadInput
from spider.files.choices import Ambiguous, Choices, Lines
from spider.files.dealing import listed_deal, with_stock_order
from spider.files.face_down import could_be_reached, deals_made, only_rule
from spider.files.layout import BAR, Parts, column_lines, find_parts, is_only_cards
from spider.files.rows import Grid
from spider.files.typed_cards import Table, joined, position_in, stated_suits, stock_in
from spider.position import Position
from spider.words import say

_LINE_WITH_HASH = re.compile(r"^[^#\n]{0,300}+#.{0,300}+$", re.MULTILINE)
_MOST_HASH_LINES = 200
_HASHES_IN_A_ROW = re.compile(r"""#[ \t,;"|]++#|:[ \t]*+#""")
_UNREACHABLE = (
    "no game reaches this table, as a column is out of order more often than the stock has been "
    "dealt. Check how its cards line up, or load it as it is with --lines"
)


def format_position(position: Position) -> str:
    """The plain text form, which `parse_positions` reads back as the same position."""
    lines = [f"suits: {position.suits}"]
    for cards, down in zip(position.columns, position.down, strict=True):
        lines.append(" ".join([*cards[:down], BAR, *cards[down:]]) if cards else "-")
    deals = [position.stock[n : n + COLUMNS] for n in range(0, len(position.stock), COLUMNS)]
    lines.append("stock: " + ("\n       ".join(map(" ".join, deals)) or "-"))
    if position.runs:
        lines.append(f"runs: {' '.join(position.runs)}")
    return "\n".join(lines)


def plain_position(text: str, allow_hidden: bool, suits: int | None, choices: Choices) -> Position:
    """Raises `BadInput`. A `#` may begin a comment, or be a face-down card."""
    readings = dict.fromkeys([text, _hashes_as_cards(text, "#"), _hashes_as_cards(text, "##")])
    found, faults = set(), []
    for reading in readings:
        try:
            found.add(_read(reading, allow_hidden, suits, choices))
        except Ambiguous:
            raise
        except BadInput as fault:
            faults.append(fault)
    if len(found) > 1:
        raise Ambiguous(say("a # may be a card or begin a comment; write ?? for a face-down card"))
    if found:
        return found.pop()
    if len(faults) == 1 or _HASHES_IN_A_ROW.search(text):
        raise faults[-1]
    raise BadInput(
        say(
            "%(fault)s. A # was read as the start of a comment; write ?? for a face-down card",
            fault=faults[0].args[0],
        )
    )


def _hashes_as_cards(text: str, mark: str) -> str:
    """The text with `?` for each `#` of the marks that stand among cards."""

    def respelled(line: re.Match[str]) -> str:
        as_cards = re.sub(rf"(?<![#\w]){mark}(?![#\w])|{mark}(?=x[0-9])", "?" * len(mark), line[0])
        return as_cards if is_only_cards(as_cards) else line[0]

    return _LINE_WITH_HASH.sub(respelled, text, _MOST_HASH_LINES)


def _read(text: str, allow_hidden: bool, suits: int | None, choices: Choices) -> Position:
    parts = find_parts(text)
    suits = stated_suits(parts.suits, suits)
    if not parts.stock and (deal := listed_deal(text, parts.table, suits, choices)):
        return deal
    grid = Grid(text, parts.table)
    read = partial(position_in, parts, allow_hidden=allow_hidden, suits=suits)
    ways = _ways(parts, grid, choices.lines)
    # The order of the face-up cards is evidence only where the file shows which those are.
    by_rules = ways != [Lines.COLUMNS] and grid.has_marks and not choices.face_down
    deals = deals_made(stock_in(parts)) if by_rules else None
    readings: list[tuple[Lines, Table, Position]] = []
    faults = []
    for way in ways:
        try:
            if way == Lines.COLUMNS:
                tables = [[[line] for line in column_lines(parts)]]
            else:
                tables = grid.tables(deals, flush=way == Lines.FLUSH_ROWS)
            readings += [(way, table, read(table, choices.face_down)) for table in tables]
        except Ambiguous:
            raise
        except BadInput as fault:
            as_rows = say(
                "%(fault)s. The lines were read as rows; if they are not, say --lines columns",
                fault=fault.args[0],
            )
            faults.append(fault.args[0] if way == Lines.COLUMNS or choices.lines else as_rows)
    if not readings:
        raise BadInput(faults[0])
    if by_rules and not (choices.lines or parts.is_drawing):
        reached = [reading for reading in readings if could_be_reached(reading[2])]
        if not reached and len(readings) == 1:
            raise Ambiguous(f"{_UNREACHABLE} {readings[0][0]}", [readings[0][0]])
        readings = reached or readings
    if len({way for way, _, _ in readings}) > 1:
        raise Ambiguous(
            "the lines may be rows or columns; say --lines rows or --lines columns",
            [Lines.ROWS, Lines.COLUMNS],
        )
    if len(readings) > 1:
        raise Ambiguous(grid.doubt)
    [(_, table, position)] = readings
    if not (choices.face_down or parts.is_drawing):
        position = read(table, only_rule(position, list(map(joined, table))))
    return with_stock_order(position, choices.stock_order)


def _ways(parts: Parts, grid: Grid, asked: Lines | None) -> list[Lines]:
    """What the lines can be. If none is legal, the first is the one whose fault is told."""
    if not parts.stock or not (asked or grid.could_be_rows):
        return [Lines.COLUMNS]
    # Columns are padded too, but only to line up the cards that follow the face-down ones.
    shows_rows = parts.is_drawing or grid.heading or (grid.has_gaps and not grid.has_marks)
    if asked or (shows_rows and not grid.is_numbered):
        return [asked or Lines.ROWS]
    looks_like_rows = grid.is_full_width and (grid.has_gaps or len(grid.rows) != COLUMNS)
    return [Lines.ROWS, Lines.COLUMNS] if looks_like_rows else [Lines.COLUMNS, Lines.ROWS]
