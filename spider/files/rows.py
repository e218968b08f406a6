"""Reads a table that is typed as it looks on the screen, with its columns running downward."""

import re
from itertools import dropwhile, islice, pairwise
from typing import NamedTuple

from spider.cards import COLUMNS
from spider.errors import BadInput
from spider.files.layout import BAR, GAPS, NOTHING, is_column, is_marked_as_column, label_of
from spider.files.lines import TextRow, as_spaced, quoted, uncommented
from spider.files.lost_gaps import Places, placements
from spider.files.spelling import CELL, card_words, is_down, is_hidden
from spider.files.typed_cards import Table
from spider.words import say

_HEADINGS = ("0 1 2 3 4 5 6 7 8 9", "1 2 3 4 5 6 7 8 9 10", "a b c d e f g h i j")
_HEADING_WORD = re.compile(r"\b(?:column|col|pile|c(?=[0-9]))\.? ?|[:.]", re.IGNORECASE)
_MARKDOWN_RULE = re.compile(r"\|? ?(?::?-{3,}:? ?\|? ?)++")
_ROW_NUMBER = re.compile(r"[0-9]{1,2}(?: ?[.:)])?")
_FIELD_END = re.compile("[,\t]")
_GAPS_LOST = say(
    "the gaps in the table's rows seem to have been lost; write - for each gap, or say "
    "--lines flush-rows if no row has a gap before a card"
)


class _Cell(NamedTuple):
    """`start` and `end` count characters, or fields where commas or tabs mark the gaps."""

    start: int
    end: int
    text: str


class Grid:
    """Lines taken as rows."""

    def __init__(self, text: str, table: list[TextRow]) -> None:
        lines = [line for line in table if not _MARKDOWN_RULE.fullmatch(line.text)]
        self.rows = list(dropwhile(lambda line: _is_heading(line) or not _is_row(line), lines))
        headings = list(filter(_is_heading, lines[: len(lines) - len(self.rows)][-1:]))
        in_file = text.split("\n", lines[-1].number if lines else 0)
        typed = _as_typed([in_file[line.number - 1] for line in headings + self.rows])
        heading = typed.pop(0) if headings else ""
        self.is_numbered = {bool(label_of(s)) and s[0].isdigit() for _, s in self.rows} == {True}
        if self.is_numbered:
            typed = [_ROW_NUMBER.sub(_blanked, line, 1) for line in typed]
        self._typed, self._in_fields = typed, _has_empty_fields(typed)
        split = _fields if self._in_fields else _words
        self.heading = split(_HEADING_WORD.sub(_blanked, heading))
        self._cells = list(map(split, typed))
        self._is_spaced = self._in_fields or "   " in heading.strip() or self._keeps_its_spaces()
        self.is_full_width = list(map(len, self._cells[:1])) == [COLUMNS]
        self.has_marks = any(is_down(cell.text) for row in self._cells for cell in row)
        #: Why the rows do not show their columns, once `tables` has found that they do not.
        self.doubt = ""

    @property
    def could_be_rows(self) -> bool:
        if self.heading and len(self.rows) != COLUMNS:
            return True
        widths = [COLUMNS, *map(len, self._cells)]
        return (
            bool(self.rows)
            and not any(map(is_marked_as_column, self.rows))
            and (self.is_numbered or not any(label_of(row.text) for row in self.rows))
            and all(above >= below for above, below in pairwise(widths))
        )

    @property
    def has_gaps(self) -> bool:
        """Whether a row skips a column between two of its cards."""
        return self._is_spaced and any(
            left.end <= over.start and over.end <= right.start
            for above, row in pairwise(self._cells)
            for left, right in pairwise(row)
            for over in above
        )

    def tables(self, deals: int | None, *, flush: bool) -> list[Table]:
        """The table that the rows show, or else up to two that they allow. Raises `BadInput`."""
        try:
            return [self.table(flush=flush)]
        except BadInput as doubt:
            self.doubt = doubt.args[0]
            rows = [[cell.text for cell in row] for row in self._cells]
            if found := list(islice(placements(rows, deals, self.doubt), 2)):
                return list(map(self._columns, found))
            raise

    def table(self, *, flush: bool = False) -> Table:
        """Raises `BadInput` unless the spacing or the marks show each card's column."""
        flush = flush or (not self._is_spaced and self._marks_its_gaps())
        above, places = dict(enumerate(self.heading)), []
        for line, cells in zip(self.rows, self._cells, strict=True):
            free = list(above or range(COLUMNS))
            if len(cells) > len(free):
                raise line.fault(say("the row has more cards than there are columns above it"))
            is_plain = flush or len(cells) == len(free)
            row = free[: len(cells)] if is_plain else self._places(line, cells, above)
            places.append(tuple(row))
            above = dict(zip(row, cells, strict=True))
        return self._columns(places)

    def _columns(self, places: Places) -> Table:
        """A dash is a gap where no card lies below it, and otherwise a face-down card."""
        columns: Table = [[] for _ in range(COLUMNS)]
        for line, cells, row in reversed(list(zip(self.rows, self._cells, places, strict=True))):
            for n, cell in zip(row, cells, strict=True):
                if columns[n] or cell.text.lower() not in (*NOTHING, *GAPS):
                    text = "??" if cell.text in ("-", "--") else cell.text
                    columns[n].insert(0, TextRow(line.number, text))
        return columns

    def _places(self, line: TextRow, cells: list[_Cell], above: dict[int, _Cell]) -> list[int]:
        """The column of each card in a short row."""
        if not above:
            return self._first_places(line, cells)
        if not self._is_spaced:
            raise line.fault(_GAPS_LOST)
        places: list[int] = []
        for cell in cells:
            over = [n for n, up in above.items() if up.start < cell.end and cell.start < up.end]
            if len(over) != 1 or over[0] in places:
                cause = say(
                    "%(text)s does not stand under one card of the row above; line it up, or "
                    "write - for each gap, or say --lines flush-rows if no row has a gap before "
                    "a card",
                    text=quoted(cell.text),
                )
                raise line.fault(cause)
            places += over
        return places

    def _first_places(self, line: TextRow, cells: list[_Cell]) -> list[int]:
        """A top row with empty columns in it. Its spacing must show all ten."""
        if self._in_fields and len(_FIELD_END.split(self._typed[0])) == COLUMNS:
            return [cell.start for cell in cells]
        for edges in ([cell.start for cell in cells], [cell.end for cell in cells]):
            steps = [after - before for before, after in pairwise(edges)]
            pitch = min(steps, default=1)
            is_even = sum(steps) == pitch * (COLUMNS - 1) and not any(s % pitch for s in steps)
            if self._is_spaced and is_even:
                return [(edge - edges[0]) // pitch for edge in edges]
        cause = f"the top row shows {len(cells)} of ten columns; write - for each empty column"
        raise line.fault(cause)

    def _keeps_its_spaces(self) -> bool:
        """Whether spaces line the cards up, as they cannot once each run of them has become one."""
        text, rows = "".join(self._typed), list(filter(None, self._cells))
        if not rows or "\t" in text:
            return False
        spaces = {right.start - left.end for row in rows for left, right in pairwise(row)} or {1}
        indents = {row[0].start for row in rows}
        is_padded = min(spaces) > 1 and "," not in text
        return max(max(spaces) - min(spaces), max(indents) - min(indents)) > 1 or (
            is_padded and (len(spaces) > 1 or len({len(c.text) for row in rows for c in row}) == 1)
        )

    def _marks_its_gaps(self) -> bool:
        return any(
            cell.text in GAPS and not (is_down(over.text) or over.text == "-")
            for above, row in pairwise(self._cells)
            for over, cell in zip(above, row, strict=False)
        )


def _is_row(line: TextRow) -> bool:
    """A top row may hold nothing but the marks of face-down cards and empty columns."""
    cells = (cell[0] for cell in CELL.finditer(line.text))
    words = [word for cell in cells for word in card_words(cell) if word not in (BAR, *GAPS)]
    is_numbered = bool(words[2:] and _ROW_NUMBER.fullmatch(words[0]))
    only_marks = all(map(is_hidden, words[is_numbered:])) and " " in line.text
    return only_marks or is_column(TextRow(line.number, " ".join(words)))


def _is_heading(line: TextRow) -> bool:
    return " ".join(_HEADING_WORD.sub("", line.text).replace(BAR, " ").lower().split()) in _HEADINGS


def _blanked(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _as_typed(lines: list[str]) -> list[str]:
    """Lines with their spacing. Bars between cells become commas, and a frame of bars goes."""
    lines = [as_spaced(uncommented(line)) for line in lines]
    if all(line.lstrip().startswith(BAR) for line in lines if BAR in line):
        lines = [line.strip()[1:].removesuffix(BAR) if BAR in line else line for line in lines]
    return [line.replace(BAR, ",") for line in lines]


def _has_empty_fields(lines: list[str]) -> bool:
    """Whether commas or tabs part every card from the next, and no program has merged them."""
    rows = [[_words(field) for field in _FIELD_END.split(line)] for line in lines]
    return all(len(field) <= 1 for row in rows for field in row) and (
        any(not field for row in rows for field in row[1:-1])
        or (len(set(map(len, rows))) == 1 and len(rows[0]) >= COLUMNS)
    )


def _fields(line: str) -> list[_Cell]:
    fields = enumerate(_FIELD_END.split(line))
    return [_Cell(n, n + 1, " ".join(field.split())) for n, field in fields if field.strip()]


def _words(line: str) -> list[_Cell]:
    return [_Cell(*word.span(), word[0]) for word in CELL.finditer(line.replace(",", " "))]
