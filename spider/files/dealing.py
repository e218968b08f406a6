"""Lays out a list of 104 cards, and puts a stock into the order in which it is dealt."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, dropwhile, pairwise

from spider.cards import COLUMNS, DECK_SIZE, RUN_LENGTH, Card
from spider.errors import BadInput
from spider.files.choices import Choices, Lines, StockOrder
from spider.files.layout import BAR, is_column, is_marked_as_column
from spider.files.lines import Line
from spider.files.spelling import card_words, spelled_card, why_no_card
from spider.position import Position
from spider.position_json import read_position

_HEIGHTS = (6, 6, 6, 6, 5, 5, 5, 5, 5, 5)
_ON_TABLE = sum(_HEIGHTS)
_ORDER_IS_OPEN = (
    f"a list of {DECK_SIZE} cards does not show the order of dealing. Say which card of the last "
    "50 is dealt first: --stock-order front, --stock-order end (the last card) or --stock-order "
    "end-by-tens (the last ten, from left to right). The first 54 are laid out row by row, or "
    "column by column with --lines columns. If it is a table, add a line beginning 'stock:'"
)


def listed_cards(lines: list[Line]) -> list[Card]:
    """The cards of lines that list about a whole deck and mark no columns; otherwise none."""
    # The brackets are those of a list that a program printed.
    lines = [Line(number, text.strip("[] ")) for number, text in lines if text.strip("[] ")]
    lines = list(dropwhile(lambda line: not is_column(line), lines))
    words = [(line, word) for line in lines for word in card_words(line.text)]
    nearly_whole = abs(len(words) - DECK_SIZE) < RUN_LENGTH and len(lines) != COLUMNS
    if any(map(is_marked_as_column, lines)) or not (len(words) == DECK_SIZE or nearly_whole):
        return []
    cards = []
    for line, word in words:
        if word == BAR:
            return []
        if (card := spelled_card(word)) is None:
            raise line.fault(why_no_card(word))
        cards.append(card)
    return cards


def dealt(cards: Sequence[Card], suits: int | None, choices: Choices) -> Position:
    """The first position of a game with this deck. Raises `BadInput`."""
    if choices.lines == Lines.COLUMNS:
        columns = [cards[first:end] for first, end in pairwise([0, *accumulate(_HEIGHTS)])]
    else:
        columns = [cards[column:_ON_TABLE:COLUMNS] for column in range(COLUMNS)]
    position = read_position(
        {"suits": suits, "columns": columns, "stock": cards[_ON_TABLE:], "runs": []}
    )
    order = choices.stock_order or _only_order_that_fits(position, choices)
    if choices.lines is None:
        choices.note(
            "The first 54 cards were laid out row by row. Say --lines columns if they are listed "
            "column by column."
        )
    return with_stock_order(position, order)


def with_stock_order(position: Position, order: StockOrder | None) -> Position:
    """The position whose stock was listed in this order."""
    stock = position.stock
    if order == StockOrder.END:
        stock = stock[::-1]
    elif order == StockOrder.END_BY_TENS:
        firsts = reversed(range(0, len(stock), COLUMNS))
        stock = tuple(card for first in firsts for card in stock[first : first + COLUMNS])
    return replace(position, stock=stock)


def _only_order_that_fits(position: Position, choices: Choices) -> StockOrder:
    fits = choices.fits
    fitting = [order for order in StockOrder if fits and fits(with_stock_order(position, order))]
    if len(fitting) != 1:
        raise BadInput(_ORDER_IS_OPEN)
    choices.note(f"The moves are legal only with --stock-order {fitting[0]}, so that was used.")
    return fitting[0]
