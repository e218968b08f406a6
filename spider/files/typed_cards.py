"""Reads the cards in each part of a typed position, and names the line of any fault."""

import re
from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from spider.cards import COLUMNS, DECK_SIZE, HIDDEN, SUIT_COUNTS, Card, deck, pretty
from spider.errors import BadInput, WrongDeck
from spider.files.layout import BAR, NOTHING, Layout
from spider.files.lines import Line, quoted
from spider.files.spelling import CELL, SUIT_SPELLINGS, card_words, spelled_card, why_no_card
from spider.position import Position
from spider.position_json import read_position

_FULL_STOCK = 50
_MOST_NAMED = 8
_STOCK_SIZE = re.compile(r"([0-9]{1,2})(?: (cards?|deals?))?(?: left| remaining)?", re.IGNORECASE)
_COUNTS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight")
_ORDINALS = ("", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


class _Row(NamedTuple):
    """The cards on one line of the file."""

    line: Line
    cards: list[Card]
    down: int = 0


def position_in(layout: Layout, *, allow_hidden: bool, suits: int | None) -> Position:
    """Raises `BadInput`."""
    rows = [_Row(line, _row_cards(line)) for line in layout.rows]
    columns, stock = [_column(line) for line in layout.columns], _stock(layout.stock)
    stock_cards = [card for row in stock for card in row.cards]
    if not allow_hidden:
        _check_all_known((rows or columns) + stock)
    data = {
        "suits": stated_suits(layout.suits, suits),
        "columns": [row.cards for row in columns],
        "down": [row.down for row in columns],
        "stock": stock_cards,
        "runs": _runs(layout.runs),
    }
    try:
        position = read_position(data, allow_hidden=allow_hidden)
    except WrongDeck as wrong:
        raise _deck_fault(wrong, rows or columns, stock) from wrong
    except BadInput as error:
        uneven = len(stock_cards) % COLUMNS
        raise (layout.stock[0] if uneven else layout.runs or layout.stock[0]).fault(
            str(error).replace("give the runs", "add a line such as 'runs: S H'")
        ) from error
    _check_bars(layout, position)
    return position


def _column(line: Line) -> _Row:
    words = card_words(line.text)
    if words.count(BAR) > 1:
        raise line.fault("more than one |; it stands once, after the face-down cards")
    cards = _cards(line, words)
    if not cards:
        return _Row(line, cards)
    hidden_at_bottom = len(list(takewhile(HIDDEN.__eq__, cards)))
    down = words.index(BAR) if BAR in words else hidden_at_bottom
    if down == len(cards):
        raise line.fault("the column ends face down; its last card must be a face-up one")
    if HIDDEN in cards[down:]:
        raise line.fault("a hidden card (??) among the face-up cards; the buried card comes first")
    return _Row(line, cards, down)


def _row_cards(line: Line) -> list[Card]:
    words = (word for cell in CELL.finditer(line.text) for word in card_words(cell[0]))
    return [card for word in words for card in _cards(line, [word.replace("--", HIDDEN)])]


def _stock(lines: list[Line]) -> list[_Row]:
    """Its size may stand in for its cards, or come before them."""
    size = _STOCK_SIZE.fullmatch(lines[0].text)
    rows = [_Row(line, _cards(line, card_words(line.text))) for line in lines[bool(size) :]]
    if not size:
        return rows
    stated = int(size[1]) * (COLUMNS if (size[2] or "").lower().startswith("deal") else 1)
    if not rows:
        return [_Row(lines[0], [HIDDEN] * stated)]
    if (listed := sum(len(row.cards) for row in rows)) != stated:
        raise lines[0].fault(f"the stock is said to have {stated} cards, but {listed} follow")
    return rows


def _cards(line: Line, words: list[str]) -> list[Card]:
    words = [word for word in words if word != BAR]
    if len(words) == 1 and words[0].lower() in NOTHING:
        return []
    cards = []
    for word in words:
        if (card := spelled_card(word)) is None:
            raise line.fault(why_no_card(word))
        cards.append(card)
    return cards


def stated_suits(line: Line | None, asked: int | None) -> int | None:
    if line is None:
        return asked
    if line.text not in map(str, SUIT_COUNTS):
        raise line.fault(f"suits must be 1, 2 or 4, not {quoted(line.text)}")
    if asked not in (None, int(line.text)):
        raise line.fault(f"the file says {line.text} suits, but {asked} were asked for")
    return int(line.text)


def _runs(line: Line | None) -> list[str] | None:
    if line is None:
        return None
    letters = "" if line.text.lower() in NOTHING else line.text.upper().replace(" ", "")
    if any(letter not in SUIT_SPELLINGS for letter in letters):
        raise line.fault("list the suit of each run lifted off, like 'runs: S H'")
    return [SUIT_SPELLINGS[letter] for letter in letters]


def _check_all_known(rows: list[_Row]) -> None:
    for row in rows:
        if HIDDEN in row.cards:
            raise row.line.fault(
                "a hidden card (??), but every card must be known here; `spider hint` needs only "
                "the face-up ones"
            )


def _check_bars(layout: Layout, position: Position) -> None:
    """Nobody turns up every card before the first deal: the bars were left out."""
    barred = any(BAR in line.text for line in layout.columns)
    if len(position.stock) == _FULL_STOCK and not position.face_down and not barred:
        if layout.rows:
            raise layout.rows[0].fault("no card is face down; put those in brackets, like [9S]")
        raise layout.columns[0].fault(
            "no column has a |; put it after the face-down cards, or first if there are none"
        )


def _deck_fault(wrong: WrongDeck, columns: list[_Row], stock: list[_Row]) -> BadInput:
    rows = columns + stock
    typed = Counter(card for row in rows for card in row.cards)
    missing = "" if typed[HIDDEN] else _names(wrong.missing)
    if fault := _first_surplus(wrong, rows, typed):
        line, cause = fault
        return line.fault(cause + (f". Missing: {missing}" if missing else ""))
    if typed.keys().isdisjoint(wrong.surplus) and wrong.surplus:
        return BadInput(f"the 'runs:' line names more runs than a {wrong.suits}-suit deck has")
    cause = f"a {wrong.suits}-suit deck has {DECK_SIZE} cards, less 13 for each run lifted off"
    cause = f"{typed.total()} cards in all, but {cause}"
    cause += f". Missing: {missing}" if missing else "; count the hidden cards (??) again"
    in_stock = sum(len(row.cards) for row in stock)
    if in_stock % COLUMNS:
        return stock[0].line.fault(
            f"the stock has {in_stock} cards, not a multiple of ten; {cause}"
        )
    return BadInput(f"lines {rows[0].line.number} to {rows[-1].line.number}: {cause}")


def _first_surplus(
    wrong: WrongDeck, rows: list[_Row], typed: Counter[Card]
) -> tuple[Line, str] | None:
    seen: dict[Card, list[int]] = {card: [] for card in wrong.surplus}
    for row in rows:
        for card in filter(seen.__contains__, row.cards):
            if len(seen[card]) >= typed[card] - wrong.surplus[card]:
                return row.line, _one_too_many(card, wrong.suits, seen[card])
            seen[card].append(row.line.number)
    return None


def _one_too_many(card: Card, suits: int, earlier_lines: list[int]) -> str:
    in_deck, earlier = deck(suits).count(card), len(earlier_lines)
    named = f"a {_ORDINALS[earlier]} {pretty(card)}" if earlier else pretty(card)
    cause = f"{named}; a {suits}-suit deck has {_COUNTS[in_deck]}"
    if earlier < in_deck:
        cause += f", and {_COUNTS[in_deck - earlier]} went with the runs lifted off"
    if earlier:
        cause += f" (see also line {', '.join(map(str, dict.fromkeys(earlier_lines)))})"
    return cause


def _names(cards: Counter[Card]) -> str:
    names = [pretty(card) for card in cards.elements()]
    more = len(names) - _MOST_NAMED
    return " ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
