"""Finds the parts of a typed position: title, ten columns, stock, and `suits:` and `runs:`."""

import re
from dataclasses import dataclass
from itertools import dropwhile, islice

from spider.cards import COLUMNS
from spider.errors import BadInput
from spider.files.lines import Line, quoted, typed_lines
from spider.files.spelling import card_words, spelled_card

BAR = "|"
NOTHING = ("-", "--", "empty", "none")

_MOST_LINES = 200
_LONGEST_LINE = 2000
_HEADING = re.compile(r"(stock|suits|runs)(?: ?[:=] ?| |$)(.*)", re.IGNORECASE)
_LABEL = re.compile(
    r"(?:(?:column|col|pile)\.? ?)?([0-9]{1,2})(?: ?[.:)] ?| (?![shdc♠♥♦♣](?: |$)))(.*)",
    re.IGNORECASE,
)
_FORM = "write ten lines of cards, one a column, then a line beginning 'stock:'"


@dataclass(frozen=True)
class Layout:
    """Each part's lines, without their headings and labels."""

    columns: list[Line]
    stock: list[Line]
    suits: Line | None
    runs: Line | None


def find_layout(text: str) -> Layout:
    """Raises `BadInput`."""
    headed: dict[str, Line] = {}
    before_stock: list[Line] = []
    after_stock: list[Line] = []
    for line in _bounded_lines(text):
        if heading := _heading(line, in_table=bool(before_stock) and _is_column(before_stock[-1])):
            name = heading[1].lower()
            if name in headed:
                raise line.fault(f"a second '{name}:' line; a text file holds one position")
            headed[name] = Line(line.number, heading[2])
        else:
            (after_stock if "stock" in headed else before_stock).append(line)
    columns = list(dropwhile(lambda line: not _is_column(line), before_stock))
    if "stock" not in headed:
        raise _no_stock(columns)
    title = before_stock[: len(before_stock) - len(columns)]
    _check_count(columns, title, headed["stock"])
    stock = [headed["stock"], *after_stock]
    return Layout(_unlabelled(columns), stock, headed.get("suits"), headed.get("runs"))


def _bounded_lines(text: str) -> list[Line]:
    lines = list(islice(typed_lines(text), _MOST_LINES + 1))
    if len(lines) > _MOST_LINES:
        raise lines[-1].fault(f"too many lines for a position; {_FORM}")
    for line in lines:
        if len(line.text) > _LONGEST_LINE:
            raise line.fault(f"the line is too long for a position; {_FORM}")
    return lines


def _heading(line: Line, *, in_table: bool) -> re.Match[str] | None:
    """Above the table a heading needs its colon, since a title may begin with the same word."""
    heading = _HEADING.fullmatch(line.text)
    if heading and (in_table or line.text[heading.end(1) : heading.start(2)].strip()):
        return heading
    return None


def _is_column(line: Line) -> bool:
    """Whether it is mostly cards: a column with a slip in it is still no title."""
    label = _LABEL.fullmatch(line.text)
    words = [word for word in card_words(label[2] if label else line.text) if word != BAR]
    if len(words) == 1 and words[0].lower() in NOTHING:
        return True
    return 2 * sum(spelled_card(word) is not None for word in words) > len(words)


def _no_stock(columns: list[Line]) -> BadInput:
    if not columns:
        return BadInput(f"there is no position in it; give JSON, or {_FORM}")
    if len(columns) > COLUMNS:
        return columns[COLUMNS].fault("after ten columns comes a line beginning 'stock:'")
    return columns[-1].fault("no line beginning 'stock:' follows; write 'stock: -' if it is empty")


def _check_count(columns: list[Line], title: list[Line], stock: Line) -> None:
    if len(columns) > COLUMNS:
        if stray := next((line for line in columns if not _is_column(line)), None):
            raise stray.fault(f"{quoted(stray.text)} is not a column; begin a comment with #")
        raise columns[COLUMNS].fault("an eleventh column; a table has ten, each on one line")
    if len(columns) < COLUMNS:
        cause = f"the stock comes after {len(columns)} of ten columns; write - for an empty one"
        if title:
            cause += f" (line {title[-1].number}, {quoted(title[-1].text)}, was read as a title)"
        raise stock.fault(cause)


def _unlabelled(columns: list[Line]) -> list[Line]:
    """Columns may be numbered from 0 or 1, but then all of them and in order."""
    labels = [_LABEL.fullmatch(line.text) for line in columns]
    numbered = [label for label in labels if label]
    if 2 * len(numbered) <= COLUMNS:
        return columns
    first = 0 if labels[0] and int(labels[0][1]) == 0 else 1
    for expected, (line, label) in enumerate(zip(columns, labels, strict=True), first):
        if label is None or int(label[1]) != expected:
            raise line.fault(f"the columns are numbered, so this one should be {expected}")
    return [Line(line.number, label[2]) for line, label in zip(columns, numbered, strict=True)]
