"""The plain text forms of a position, and which of them a file is in."""

import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from spider.cards import COLUMNS
from spider.errors import BadInput
from spider.files import solvitaire
from spider.files.choices import Choices, Lines
from spider.files.dealing import dealt, listed_cards, with_stock_order
from spider.files.layout import BAR, Layout, find_layout, find_parts, is_only_cards
from spider.files.rows import Grid
from spider.files.spelling import card_words
from spider.files.typed_cards import position_in, stated_suits
from spider.position import Position

_LINE_WITH_HASH = re.compile(r"^[^#\n]{0,100}+#.{0,200}+$", re.MULTILINE)
_MOST_HASH_LINES = 200
_HASHES_IN_A_ROW = re.compile(r"""#[ \t,;"|]++#|:[ \t]*+#""")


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


def parse_plain_position(
    text: str, *, allow_hidden: bool, suits: int | None, choices: Choices | None = None
) -> Position:
    """Raises `BadInput`. A `#` begins a comment, unless it makes sense as a face-down card."""
    read = partial(_read, allow_hidden=allow_hidden, suits=suits, choices=choices or Choices())
    with_cards, changed = _hashes_as_cards(text)
    if not changed:
        return read(text)
    try:
        return read(with_cards)
    except BadInput:
        if any(map(_HASHES_IN_A_ROW.search, changed)):
            raise
    try:
        return read(text)
    except BadInput as error:
        raise BadInput(
            f"{error}. A # was read as the start of a comment; write ?? for a face-down card"
        ) from error


def _hashes_as_cards(text: str) -> tuple[str, list[str]]:
    """The text with `??` for each `##` among cards, and the lines that held one."""
    changed: list[str] = []

    def respelled(mark: str, line: re.Match[str]) -> str:
        as_cards = re.sub(rf"(?<![#\w]){mark}(?![#\w])|{mark}(?=x[0-9])", "?" * len(mark), line[0])
        if as_cards == line[0] or not is_only_cards(as_cards):
            return line[0]
        changed.append(line[0])
        return as_cards

    for mark in ("##", "#"):
        with_cards = _LINE_WITH_HASH.sub(partial(respelled, mark), text, _MOST_HASH_LINES)
        if changed:
            break
    return with_cards, changed


def _read(text: str, *, allow_hidden: bool, suits: int | None, choices: Choices) -> Position:
    parts = find_parts(text)
    if not parts.stock and (cards := listed_cards(parts.table)):
        return dealt(cards, stated_suits(parts.suits, suits), choices)
    layouts: dict[Position, Layout] = {}

    def read(layout: Layout) -> Position:
        found = position_in(layout, allow_hidden=allow_hidden, suits=suits)
        layouts[found] = layout
        return found

    grid = Grid(text, parts)
    if not parts.stock or choices.lines == Lines.COLUMNS:
        position = read(find_layout(text))
    elif choices.lines == Lines.ROWS:
        position = read(grid.layout())
    else:
        position = _either_way(text, grid, read, choices.note)
    piles = [card_words(line.text) for line in layouts[position].columns]
    if not position.face_down and solvitaire.has_its_marks({"columns": piles}):
        choices.note(
            "Every card was read as face up. If lower case marks the face-down ones, put those in "
            "brackets, like [9S]."
        )
    return with_stock_order(position, choices.stock_order)


def _either_way(
    text: str, grid: Grid, read: Callable[[Layout], Position], note: Callable[[str], None]
) -> Position:
    """Ten lines are columns, unless they show themselves to be rows or are legal only as rows."""
    if not grid.could_be_rows:
        as_columns = read(find_layout(text))
        if grid.has_heading or (_tapers(as_columns) and grid.shows_rows):
            note(
                "The ten lines were read as columns, though they are laid out like rows. If the "
                "lines are rows, take off their labels; if not, say --lines columns."
            )
        return as_columns
    try:
        as_rows: Position | BadInput = read(grid.layout())
    except BadInput as error:
        as_rows = error
    if isinstance(as_rows, Position) and (grid.shows_rows or not grid.is_full_width):
        return as_rows
    try:
        as_columns = read(find_layout(text))
    except BadInput:
        if isinstance(as_rows, Position):
            note(
                "The lines were read as the rows of the table. They have no gaps, so each short "
                "row was taken to begin at the leftmost column."
            )
            return as_rows
        if grid.shows_rows or (grid.is_full_width and len(grid.rows) != COLUMNS):
            raise BadInput(f"{as_rows} (the lines were read as the rows of the table)") from None
        raise
    if isinstance(as_rows, Position):
        note(
            "The ten lines were read as columns, but the first has ten cards, so they may be the "
            "rows of the table. Say which with --lines rows or --lines columns."
        )
    elif grid.shows_rows and not as_columns.face_down:
        raise BadInput(f"{as_rows}. If each line is a column, say so with --lines columns")
    elif _tapers(as_columns):
        note(
            "The ten lines were read as columns, but they get shorter as the rows of a table do. "
            "If they are rows, write - in each gap; if not, say --lines columns."
        )
    return as_columns


def _tapers(position: Position) -> bool:
    """Whether its columns are all face up, and dwindle to half or less as ten rows would."""
    heights = [COLUMNS, *map(len, position.columns)]
    never_grow = all(earlier >= later > 0 for earlier, later in pairwise(heights))
    return never_grow and 2 * heights[-1] <= heights[1] and not position.face_down
