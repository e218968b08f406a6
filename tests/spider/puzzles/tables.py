"""Small tables for the tests of puzzles. Their cards need not make up a deck."""

from spider import Position

#: To turn a card here, one empty column must be used twice.
COLUMN_TWICE = ("?? QS JC", "?? 5S 7D QD JS", "", "?? KH 3S", "?? KH 9S")


def table(*columns, suits=2, stock=0):
    """`??` is a face-down card. The columns that are not given hold a king under an ace."""
    cards = [tuple(column.split()) for column in columns]
    cards += [("??", "KC", "AC")] * (10 - len(cards))
    down = tuple(column.count("??") for column in cards)
    return Position(suits, tuple(cards), down, ("??",) * stock)
