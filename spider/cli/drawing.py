"""Draws a position as a table of cards, and writes out moves for people."""

import sys

from spider.cards import COLUMNS, HIDDEN, SUIT_SYMBOLS, Card, pretty
from spider.cli.output import counted, printable, show
from spider.notation import Move, Shift
from spider.position import Position
from spider.rules import play

_CELL = 6
_RED_SUITS = "HD"


def draw(position: Position) -> None:
    """Print the columns, with face-down cards in brackets, then the stock and the runs."""
    from rich.text import Text

    def row(cards: list[tuple[Card | None, bool]]) -> Text:
        line = Text.assemble(*(_cell(card, face_down) for card, face_down in cards))
        line.rstrip()
        return line

    lines = [Text("".join(f"{column:>4}  " for column in range(COLUMNS)).rstrip(), "bold")]
    for depth in range(max(map(len, position.columns))):
        columns = zip(position.columns, position.down, strict=True)
        lines.append(
            row([(cards[depth] if depth < len(cards) else None, depth < n) for cards, n in columns])
        )
    lines.append(Text(f"\n{_summary(position)}"))
    if any(card != HIDDEN for card in position.stock):
        for first in range(0, len(position.stock), COLUMNS):
            lines.append(row([(card, True) for card in position.stock[first : first + COLUMNS]]))
    show(Text("\n").join(lines), wrap=False)


def describe_moves(position: Position, moves: list[Move]) -> list[str]:
    """Each move in notation and in words, to be followed on another program's table."""
    lines = []
    for number, move in enumerate(moves, 1):
        after, step = play(position, move)
        words = _in_words(position, step.move) + (", lifting off a run" if step.lifted else "")
        lines.append(f"{number:>4}. {step.move!s:<7} # {words}")
        position = after
    return lines


def _in_words(position: Position, move: Move) -> str:
    if not isinstance(move, Shift):
        return "deal"
    cards = position.columns[move.source][-(move.count or 1) :]
    moved = pretty(cards[0]) if len(cards) == 1 else f"{pretty(cards[0])} to {pretty(cards[-1])}"
    target = position.columns[move.target]
    return f"{moved} onto {pretty(target[-1])}" if target else f"{moved} into the empty column"


def _cell(card: Card | None, face_down: bool) -> tuple[str, str]:
    if card is None:
        return " " * _CELL, ""
    name = printable(pretty(card), sys.stdout)
    colour = "red" if card[1] in _RED_SUITS else ""
    if face_down:
        return f"{f'[{name}]':>5} ", f"dim {colour}"
    return f"{name:>4}  ", f"bold {colour}"


def _summary(position: Position) -> str:
    runs = " ".join(SUIT_SYMBOLS[suit] for suit in position.runs) or "none"
    deals = counted(len(position.stock) // COLUMNS, "deal")
    summary = f"{counted(position.suits, 'suit')}. Runs lifted off: {runs}. Stock: {deals}."
    return printable(summary, sys.stdout)
