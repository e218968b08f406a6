"""Finds the parts of a typed position: title, ten columns, stock, and `suits:` and `runs:`."""

import re
from collections.abc import Iterator
from itertools import dropwhile, islice
from typing import NamedTuple

from spider.cards import COLUMNS, HIDDEN
from spider.errors import BadInput
from spider.files.lines import TextRow, plain, quoted, typed_lines, uncommented
from spider.files.spelling import card_words, hidden_spelled_out, spelled_card
from spider.words import say

BAR = "|"
NOTHING = ("-", "--", "empty", "none")
GAPS = ("-", ".", "_")

_MOST_LINES = 200
_LONGEST_LINE = 2000
_HEADING = re.compile(r"(stock|suits|runs)(?: ?[:=] ?| |$)(.*)", re.IGNORECASE)
# The line under the table that `spider deal` draws.
_SUMMARY = re.compile(
    r"(?P<suits>[0-9]) suits?\. runs lifted off: (?P<runs>[^.]*)\. stock: (?P<stock>[^.]*)\.?",
    re.IGNORECASE,
)
_LABEL = re.compile(
    r"(?:(?:column|col|pile)\.? ?)?([0-9]{1,2})(?: ?[.:)] ?| (?![shdc♠♥♦♣](?: |$)))(.*)",
    re.IGNORECASE,
)
# A title such as `-- 4S --` or `(2S)`. As a column it would end face down.
_ADORNED = re.compile(r"[-*\])>]$(?<!^-)(?<!^--)")
_FORM = "write ten lines of cards, one a column, then a line beginning 'stock:'"


class Parts(NamedTuple):
    """`table` still has any title above it. `stock` is empty if no line begins with that word."""

    table: list[TextRow]
    stock: list[TextRow]
    suits: TextRow | None
    runs: TextRow | None
    #: Whether `spider deal` drew it, and so it is in rows and marks every face-down card.
    is_drawing: bool


def column_lines(parts: Parts) -> list[TextRow]:
    """The table's lines as ten columns, without their labels. Raises `BadInput`."""
    columns = list(dropwhile(lambda line: not is_column(line), parts.table))
    while len(columns) > COLUMNS and _ADORNED.search(columns[0].text):
        del columns[0]
    if not columns and not parts.stock:
        raise BadInput(
            say(
                "there is no position in it; give JSON, or write ten lines of cards, one a column, "
                "then a line beginning 'stock:'"
            )
        )
    if len(columns) > COLUMNS:
        if stray := next((line for line in columns if not is_column(line)), None):
            raise stray.fault(
                say("%(text)s is not a column; begin a comment with #", text=quoted(stray.text))
            )
        raise columns[COLUMNS].fault(say("after ten columns comes a line beginning 'stock:'"))
    if not parts.stock:
        raise columns[-1].fault(
            say("no line beginning 'stock:' follows; write 'stock: -' for none")
        )
    if len(columns) < COLUMNS:
        cause = say(
            "the stock comes after %(number)s of ten columns; write - for an empty one",
            number=len(columns),
        )
        for number, text in parts.table[: len(parts.table) - len(columns)][-1:]:
            cause = say(
                "the stock comes after %(number)s of ten columns; write - for an empty one and ?? "
                "for a face-down card (line %(line)s, %(text)s, is no column)",
                number=len(columns),
                line=number,
                text=quoted(text),
            )
        raise parts.stock[0].fault(
            say("%(fault)s. If the lines are the table's rows, say --lines rows", fault=cause)
        )
    return _unlabelled(columns)


def find_parts(text: str) -> Parts:
    """Raises `BadInput`."""
    headed: dict[str, TextRow] = {}
    table: list[TextRow] = []
    after_stock: list[TextRow] = []
    lines = _bounded_lines(text)
    for line in lines:
        headings = dict(_headings(line, in_table=bool(table) and is_column(table[-1])))
        for name, value in headings.items():
            if name in headed:
                raise line.fault(f"a second '{name}:' line; a text file holds one position")
            headed[name] = TextRow(line.number, value)
        if not headings:
            (after_stock if "stock" in headed else table).append(line)
    stock = [headed["stock"], *after_stock] if "stock" in headed else []
    is_drawing = any(_SUMMARY.fullmatch(line.text) for line in lines)
    return Parts(table, stock, headed.get("suits"), headed.get("runs"), is_drawing)


def is_column(line: TextRow) -> bool:
    """Whether it is mostly cards: a column with a slip in it is still no title."""
    words = _words(line.text)
    if len(words) == 1 and words[0].lower() in NOTHING:
        return True
    cards = [card for word in words if (card := spelled_card(word))]
    # Stars and dashes also adorn titles, so they alone make no column.
    return 2 * len(cards) > len(words) and (set(cards) != {HIDDEN} or "?" in line.text)


def is_only_cards(text: str) -> bool:
    """Whether a line, as it stands in the file, has nothing but cards after any label."""
    words = _words(plain(uncommented(text)).rpartition(":")[2].strip())
    return len(words) > 1 and all(word in GAPS or spelled_card(word) for word in words)


def is_marked_as_column(line: TextRow) -> bool:
    """Whether it has what no row of a table has: one `|`, or only `-`."""
    return line.text.count(BAR) == 1 or line.text.lower() in NOTHING


def label_of(text: str) -> re.Match[str] | None:
    # The number in `5 face down` is no label.
    return _LABEL.fullmatch(hidden_spelled_out(text))


def _words(text: str) -> list[str]:
    label = label_of(text)
    return [word for word in card_words(label[2] if label else text) if word != BAR]


def _bounded_lines(text: str) -> list[TextRow]:
    lines = list(islice(typed_lines(text), _MOST_LINES + 1))
    if len(lines) > _MOST_LINES:
        raise lines[-1].fault(f"too many lines for a position; {_FORM}")
    for line in lines:
        if len(line.text) > _LONGEST_LINE or len(hidden_spelled_out(line.text)) > _LONGEST_LINE:
            raise line.fault(f"the line is too long for a position; {_FORM}")
    return lines


def _headings(line: TextRow, *, in_table: bool) -> Iterator[tuple[str, str]]:
    """Above the table a heading needs its colon, since a title may begin with the same word."""
    if summary := _SUMMARY.fullmatch(line.text):
        yield from summary.groupdict().items()
    heading = _HEADING.fullmatch(line.text)
    if heading and (in_table or line.text[heading.end(1) : heading.start(2)].strip()):
        yield heading[1].lower(), heading[2]


def _unlabelled(columns: list[TextRow]) -> list[TextRow]:
    """Columns may be numbered from 0 or 1, but then all of them and in order."""
    labels = [label_of(line.text) for line in columns]
    numbered = [label for label in labels if label]
    if 2 * len(numbered) <= COLUMNS:
        return columns
    first = 0 if labels[0] and int(labels[0][1]) == 0 else 1
    for expected, (line, label) in enumerate(zip(columns, labels, strict=True), first):
        if label is None or int(label[1]) != expected:
            raise line.fault(f"the columns are numbered, so this one should be {expected}")
    return [TextRow(line.number, label[2]) for line, label in zip(columns, numbered, strict=True)]
