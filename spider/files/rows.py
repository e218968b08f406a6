"""Reads a table that is typed as it looks on the screen, with its columns running downward."""

import re
from itertools import dropwhile, pairwise
from typing import NamedTuple

from spider.cards import COLUMNS
from spider.files.layout import BAR, NOTHING, Layout, Parts, is_column, is_marked_as_column
from spider.files.lines import Line, as_spaced, quoted, uncommented
from spider.files.spelling import CELL, card_words, is_hidden

_HEADINGS = ("0 1 2 3 4 5 6 7 8 9", "1 2 3 4 5 6 7 8 9 10", "a b c d e f g h i j")
_HEADING_WORD = re.compile(r"\b(?:column|col|pile|c(?=[0-9]))\.? ?|[:.]", re.IGNORECASE)
_MARKDOWN_RULE = re.compile(r"\|? ?(?::?-{3,}:? ?\|? ?)++")
#: These stand for no card where nothing lies below them. Above a card, a dash is a face-down one.
_BLANKS = (*NOTHING, ".", "_")


class _Cell(NamedTuple):
    """`start` and `end` count characters, or fields where commas or tabs mark the gaps."""

    start: int
    end: int
    text: str


class Grid:
    """The lines above a file's stock, taken as rows."""

    def __init__(self, text: str, parts: Parts) -> None:
        self._parts = parts
        lines = [line for line in parts.table if not _MARKDOWN_RULE.fullmatch(line.text)]
        self.rows = list(dropwhile(lambda line: _is_heading(line) or not _is_row(line), lines))
        above = lines[: len(lines) - len(self.rows)][-1:]
        headings = [line for line in above if _is_heading(line)]
        in_file = text.split("\n", lines[-1].number if lines else 0)
        typed = _as_typed([in_file[line.number - 1] for line in headings + self.rows])
        self._in_fields = _has_empty_fields(typed[len(headings) :])
        self._width = len(re.split("[,\t]", typed[0])) if typed else 0
        self._has_tabs = any("\t" in line for line in typed)
        if headings:
            typed[0] = _HEADING_WORD.sub(lambda word: " " * len(word[0]), typed[0])
        cells = [_fields(line) if self._in_fields else _words(line) for line in typed]
        self._heading = cells.pop(0) if headings else []
        self._cells = cells
        self._is_packed = not self._in_fields and _is_evenly_spaced(cells)

    @property
    def could_be_rows(self) -> bool:
        """Whether nothing shows the lines to be columns."""
        if self._heading and len(self.rows) != COLUMNS:
            return True
        widths = [COLUMNS, *map(len, self._cells)]
        ends_face_down = len(self.rows) == COLUMNS and "?" in self.rows[-1].text
        return (
            bool(self.rows)
            and not ends_face_down
            and not any(map(is_marked_as_column, self.rows))
            and all(above >= below for above, below in pairwise(widths))
        )

    @property
    def has_heading(self) -> bool:
        """Whether ten columns are numbered or lettered across the top."""
        return bool(self._heading)

    @property
    def is_full_width(self) -> bool:
        return bool(self._cells) and len(self._cells[0]) == COLUMNS

    @property
    def shows_rows(self) -> bool:
        """Whether the columns are numbered across the top, or a row has a gap before a card."""
        if self._heading or any(cell.text in ("-", ".") for row in self._cells for cell in row):
            return True
        return not self._is_packed and any(
            cell.start >= over.end and bool(_over(cell, dict(enumerate(above))))
            for above, row in pairwise(self._cells)
            if len(row) < len(above)
            for over, cell in zip(above, row, strict=False)
        )

    def layout(self) -> Layout:
        """Raises `BadInput`."""
        columns: list[list[Line]] = [[] for _ in range(COLUMNS)]
        above = dict(enumerate(self._heading))
        for line, cells in zip(self.rows, self._cells, strict=True):
            above = dict(zip(self._places(line, cells, above), cells, strict=True))
            for column, cell in above.items():
                columns[column].append(Line(line.number, cell.text))
        for cards in columns:
            while cards and cards[-1].text.lower() in _BLANKS:
                cards.pop()
        downward = [
            [Line(number, "--" if text == "-" else text) for number, text in cards]
            for cards in columns
        ]
        across: dict[int, list[str]] = {line.number: [] for line in self.rows}
        for cards in downward:
            for number, text in cards:
                across[number].append(text)
        _, stock, suits, runs = self._parts
        lines = [_joined(cards or [Line(stock[0].number, "-")]) for cards in downward]
        rows = [Line(number, " ".join(texts)) for number, texts in across.items()]
        return Layout(lines, stock, suits, runs, rows)

    def _places(self, line: Line, cells: list[_Cell], above: dict[int, _Cell]) -> list[int]:
        """The column of each card in a row."""
        if len(cells) > len(above or range(COLUMNS)):
            raise line.fault("the row has more cards than there are columns above it")
        if len(cells) == len(above or range(COLUMNS)):
            return list(above or range(COLUMNS))
        if self._has_tabs and not (self._in_fields or self._is_packed):
            raise line.fault("the cards are lined up with both tabs and spaces; use just one")
        if not above:
            return self._first_places(line, cells)
        if self._is_packed and line != self.rows[0]:
            return list(above)[: len(cells)]
        places: list[int] = []
        for cell in cells:
            over = _over(cell, above)
            if len(over) != 1 or over[0] in places:
                raise line.fault(
                    f"{quoted(cell.text)} does not stand under one card of the row above; line it "
                    "up, or write - for each gap"
                )
            places += over
        return places

    def _first_places(self, line: Line, cells: list[_Cell]) -> list[int]:
        """A top row with empty columns in it. Its spacing must show all ten."""
        if self._in_fields and self._width == COLUMNS:
            return [cell.start for cell in cells]
        for edges in ([cell.start for cell in cells], [cell.end for cell in cells]):
            pitch, rest = divmod(edges[-1] - edges[0], COLUMNS - 1)
            steps = [after - before for before, after in pairwise(edges)]
            if not rest and pitch in steps and all(step % pitch == 0 for step in steps):
                return [(edge - edges[0]) // pitch for edge in edges]
        raise line.fault(
            f"the top row shows {len(cells)} of ten columns; write - in it for each empty one"
        )


def _over(cell: _Cell, above: dict[int, _Cell]) -> list[int]:
    """The columns in which a card of the row above stands over this one."""
    return [n for n, card in above.items() if card.start < cell.end and cell.start < card.end]


def _is_row(line: Line) -> bool:
    """A top row may hold nothing but the marks of face-down cards."""
    words = [word for word in card_words(line.text) if word not in (BAR, ".")]
    only_marks = all(word == "-" or is_hidden(word) for word in words)
    return is_column(Line(line.number, " ".join(words))) or (only_marks and " " in line.text)


def _is_heading(line: Line) -> bool:
    return " ".join(_HEADING_WORD.sub("", line.text).replace(BAR, " ").lower().split()) in _HEADINGS


def _as_typed(lines: list[str]) -> list[str]:
    """Lines with their spacing. Bars between cells become commas, and a frame of bars goes."""
    lines = [as_spaced(uncommented(line)) for line in lines]
    if all(line.lstrip().startswith(BAR) for line in lines if BAR in line):
        lines = [line.strip()[1:].removesuffix(BAR) if BAR in line else line for line in lines]
    return [line.replace(BAR, ",") for line in lines]


def _has_empty_fields(lines: list[str]) -> bool:
    """Whether commas or tabs part every card from the next, and leave a gap before one."""
    rows = [[_words(field) for field in re.split("[,\t]", line)] for line in lines]
    return all(len(field) <= 1 for row in rows for field in row) and any(
        field and not before for row in rows for before, field in pairwise(row)
    )


def _fields(line: str) -> list[_Cell]:
    fields = enumerate(re.split("[,\t]", line))
    return [_Cell(n, n + 1, " ".join(field.split())) for n, field in fields if field.strip()]


def _words(line: str) -> list[_Cell]:
    return [_Cell(*word.span(), word[0]) for word in CELL.finditer(line.replace(",", " "))]


def _is_evenly_spaced(rows: list[list[_Cell]]) -> bool:
    """Such rows have no gaps, and cards of different widths keep them from lining up."""
    spaces = {right.start - left.end for row in rows for left, right in pairwise(row)}
    return len(spaces) <= 1 and len({row[0].start for row in rows if row}) <= 1


def _joined(cards: list[Line]) -> Line:
    """A column, on the line of its last card."""
    return Line(cards[-1].number, " ".join(card.text for card in cards))
