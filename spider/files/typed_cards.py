"""Reads the cards in each part of a typed position, and names the line of any fault."""

import re
from itertools import chain, takewhile

from spider.cards import COLUMNS, HIDDEN, RUNS_TO_WIN, SUIT_COUNTS, Card
from spider.errors import BadInput, WrongDeck
from spider.files.choices import FaceDown
from spider.files.face_down import face_down_count
from spider.files.layout import BAR, NOTHING, Parts
from spider.files.lines import TextRow, on_line, quoted
from spider.files.spelling import SUIT_SPELLINGS, card_words, spelled_card, why_no_card
from spider.position import Position
from spider.position_json import OPEN_RUNS, read_position
from spider.words import say

_STOCK_SIZE = re.compile(r"([0-9]{1,2})(?: (cards?|deals?))?(?: left| remaining)?", re.IGNORECASE)
_NOT_KNOWN = "a hidden card (??), but every card must be known here; `spider hint` takes those"
_ADD_RUNS = say(
    "the hidden cards leave open which suits were lifted off; add a line such as 'runs: S H'"
)

#: Ten columns, each in pieces: one for each line that it has cards on.
Table = list[list[TextRow]]


def position_in(
    parts: Parts, table: Table, face_down: FaceDown | None, *, allow_hidden: bool, suits: int | None
) -> Position:
    """Raises `BadInput`."""
    typed = {line: cards_in(line) for line in sorted(chain(*table))} | _stock(parts.stock)
    if not allow_hidden and (hidden := [line for line in typed if HIDDEN in typed[line]]):
        raise hidden[0].fault(_NOT_KNOWN)
    data = {
        "suits": suits,
        "columns": [[card for piece in column for card in typed[piece]] for column in table],
        "down": [_down(joined(column), face_down) for column in table],
        "stock": stock_in(parts),
        "runs": _runs(parts.runs),
    }
    try:
        return read_position(data, allow_hidden=allow_hidden)
    except WrongDeck as wrong:
        lines = sorted({line.number for line in typed if wrong.surplus.keys() & typed[line]})
        place = ", ".join(map(str, lines)) or say(
            # Translators: a range of line numbers.
            "%(first)s to %(last)s",
            first=min(typed).number,
            last=max(typed).number,
        )
        if len(lines) == 1:
            raise BadInput(on_line(lines[0], wrong.args[0])) from wrong
        raise BadInput(
            say("lines %(lines)s: %(fault)s", lines=place, fault=wrong.args[0])
        ) from wrong
    except BadInput as error:
        cause = _ADD_RUNS if error.args[0] == OPEN_RUNS else error.args[0]
        raise parts.stock[0].fault(cause) from error


def cards_in(line: TextRow) -> list[Card]:
    words = [word for word in card_words(line.text) if word != BAR]
    if len(words) == 1 and words[0].lower() in NOTHING:
        return []
    if stray := next((word for word in words if not spelled_card(word)), None):
        raise line.fault(why_no_card(stray))
    return list(filter(None, map(spelled_card, words)))


def joined(column: list[TextRow]) -> TextRow:
    """A column, on the line of its last card."""
    return TextRow(column[-1].number if column else 0, " ".join(piece.text for piece in column))


def stock_in(parts: Parts) -> list[Card]:
    return list(chain(*_stock(parts.stock).values()))


def stated_suits(line: TextRow | None, asked: int | None) -> int | None:
    if line is None:
        return asked
    if line.text not in map(str, SUIT_COUNTS):
        raise line.fault(f"suits must be 1, 2 or 4, not {quoted(line.text)}")
    if asked not in (None, int(line.text)):
        raise line.fault(f"the file says {line.text} suits, but {asked} were asked for")
    return int(line.text)


def _down(column: TextRow, rule: FaceDown | None) -> int:
    words, cards = card_words(column.text), cards_in(column)
    if words.count(BAR) > 1:
        raise column.fault("more than one |; it stands once, after the face-down cards")
    if not cards:
        return 0
    hidden = len(list(takewhile(HIDDEN.__eq__, cards)))
    down = words.index(BAR) if BAR in words else hidden or face_down_count(words, rule)
    if down == len(cards):
        raise column.fault(say("the column ends face down; its last card must be a face-up one"))
    if HIDDEN in cards[down:]:
        raise column.fault(
            say("a hidden card (??) among the face-up ones; the buried card comes first")
        )
    return down


def _stock(lines: list[TextRow]) -> dict[TextRow, list[Card]]:
    """Its size may stand in for its cards, or come before them."""
    size = _STOCK_SIZE.fullmatch(lines[0].text)
    rows = {line: cards_in(line) for line in lines[bool(size) :]}
    if not size:
        return rows
    stated = int(size[1]) * (COLUMNS if (size[2] or "").lower().startswith("deal") else 1)
    if rows and (listed := sum(map(len, rows.values()))) != stated:
        raise lines[0].fault(f"the stock is said to have {stated} cards, but {listed} follow")
    return rows or {lines[0]: [HIDDEN] * stated}


def _runs(line: TextRow | None) -> list[str] | None:
    if line is None:
        return None
    letters = "" if line.text.lower() in NOTHING else line.text.upper().replace(" ", "")
    if len(letters) > RUNS_TO_WIN or any(letter not in SUIT_SPELLINGS for letter in letters):
        raise line.fault("list the suit of each run lifted off, like 'runs: S H'")
    return [SUIT_SPELLINGS[letter] for letter in letters]
