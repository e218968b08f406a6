"""Lays out a list of 104 cards, and puts a stock into the order in which it is dealt."""

from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, dropwhile, pairwise

from spider.cards import COLUMNS, DECK_SIZE, RUN_LENGTH, Card
from spider.errors import BadInput
from spider.files.choices import Ambiguous, Choices, Lines, StockOrder
from spider.files.layout import BAR, GAPS, is_column, is_marked_as_column, label_of
from spider.files.lines import TextRow
from spider.files.rows import Grid
from spider.files.spelling import card_words
from spider.files.typed_cards import cards_in, joined
from spider.position import Position
from spider.position_json import read_position

_HEIGHTS = (6, 6, 6, 6, 5, 5, 5, 5, 5, 5)
_ON_TABLE = sum(_HEIGHTS)
_SAY_ORDER = (
    "which of the last 50 is dealt first: say --stock-order front, --stock-order end (the last "
    "card) or --stock-order end-by-tens (the last ten, from left to right)"
)
_SAY_LAYOUT = (
    "how the first 54 are laid out: say --lines rows or --lines columns if the four long columns "
    "are on the left, and otherwise write the rows with - for each gap"
)

_Layouts = dict[Lines, list[list[Card]]]


def listed_deal(
    text: str, table: list[TextRow], suits: int | None, choices: Choices
) -> Position | None:
    """The deal in lines that list about a whole deck and mark no columns. Raises `BadInput`."""
    # The brackets are those of a list that a program printed.
    lines = [TextRow(number, words.strip("[] ")) for number, words in table if words.strip("[] ")]
    lines = list(dropwhile(lambda line: not is_column(line), lines))
    words = [[word for word in card_words(line.text) if word not in GAPS] for line in lines]
    totals = list(accumulate(map(len, words), initial=0))
    slack = 1 if len(lines) == COLUMNS else RUN_LENGTH
    is_marked = any(is_marked_as_column(line) or label_of(line.text) for line in lines)
    if abs(totals[-1] - DECK_SIZE) >= slack or is_marked or any(BAR in row for row in words):
        return None
    rows = [cards_in(TextRow(n, " ".join(row))) for (n, _), row in zip(lines, words, strict=True)]
    depth = totals.index(_ON_TABLE) if _ON_TABLE in totals else 0
    drawn: _Layouts = {Lines.COLUMNS: rows[:depth]} if depth == COLUMNS else {}
    if depth and len(rows[0]) == COLUMNS:
        # Rows that do not show their columns are a list like any other.
        with suppress(BadInput):
            drawn[Lines.ROWS] = [cards_in(joined(c)) for c in Grid(text, lines[:depth]).table()]
    return dealt([card for row in rows for card in row], suits, choices, drawn)


def dealt(cards: list[Card], suits: int | None, choices: Choices, drawn: _Layouts) -> Position:
    """The first position of a game with this deck. `drawn` is any table that its lines show."""
    usual = {
        Lines.ROWS: [cards[column:_ON_TABLE:COLUMNS] for column in range(COLUMNS)],
        Lines.COLUMNS: [cards[first:end] for first, end in pairwise([0, *accumulate(_HEIGHTS)])],
    }
    asked = choices.lines
    layouts = {asked: (usual | drawn).get(asked, usual[Lines.ROWS])} if asked else drawn or usual
    readings = {}
    for way, columns in layouts.items():
        data = {"suits": suits, "columns": columns, "stock": cards[_ON_TABLE:], "runs": []}
        for order in [choices.stock_order] if choices.stock_order else StockOrder:
            options = f"--lines {way} --stock-order {order}"
            readings[with_stock_order(read_position(data), order)] = options
    if len(readings) == 1:
        return next(iter(readings))
    fitting = list(filter(choices.fits, readings)) if choices.fits else []
    if len(fitting) != 1:
        unknown = [_SAY_ORDER] * (not choices.stock_order) + [_SAY_LAYOUT] * (len(layouts) > 1)
        raise Ambiguous(
            f"a list of {DECK_SIZE} cards does not show {'. Nor does it show '.join(unknown)}. "
            "If it is a table, add a line beginning 'stock:'",
            layouts if choices.stock_order else StockOrder,
        )
    choices.note(f"The moves are legal only with {readings[fitting[0]]}, so that was used.")
    return fitting[0]


def with_stock_order(position: Position, order: StockOrder | None) -> Position:
    """The position whose stock was listed in this order."""
    stock = position.stock
    if order == StockOrder.END:
        stock = stock[::-1]
    elif order == StockOrder.END_BY_TENS:
        firsts = reversed(range(0, len(stock), COLUMNS))
        stock = tuple(card for first in firsts for card in stock[first : first + COLUMNS])
    return replace(position, stock=stock)
