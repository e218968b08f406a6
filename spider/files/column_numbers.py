"""Which columns the numbers in a list of moves can mean."""

from typing import NamedTuple

from spider.cards import COLUMNS
from spider.errors import BadInput
from spider.files.lines import quoted
from spider.files.move_spelling import Kind, Spelled

_OPEN = (Kind.NUMBERED, Kind.THREE_NUMBERS)
_SAY_WHICH = "Say which with --first-column 0 or --first-column 1"


class Reading(NamedTuple):
    """`count_first` takes three bare numbers as COUNT FROM TO, and not as FROM TO COUNT."""

    first_column: int
    count_first: bool = False

    def of(self, move: Spelled) -> str:
        """The move in our notation. The rules refuse it if a number is out of range."""
        if move.kind is Kind.NO_COLUMNS:
            return move.text
        first = 0 if move.kind is Kind.LETTERED else self.first_column
        source, target, count = self.numbers(move)
        return f"{source - first}-{target - first}" + (f"x{count}" if count else "")

    def numbers(self, move: Spelled) -> tuple[int, int, str | None]:
        """The move's two columns, as they are written, and its count."""
        if self.count_first and move.kind is Kind.THREE_NUMBERS:
            return move.target, int(move.cards or 0), str(move.source)
        return move.source, move.target, move.cards


def is_open(moves: list[Spelled]) -> bool:
    """Whether any is in a spelling that does not say what its columns are counted from."""
    return any(move.kind in _OPEN for move in moves)


def possible_readings(moves: list[Spelled], first_column: int | None) -> list[Reading]:
    """The readings that the numbers alone allow, the usual first. Raises `BadInput`."""
    if first_column not in (None, 0, 1):
        raise BadInput("the first column is 0 or 1")
    kinds = {move.kind for move in moves}
    if first_column is None and (Kind.OURS in kinds or not is_open(moves)):
        first_column = 0
    leading = {move.source for move in moves if move.kind is Kind.THREE_NUMBERS}
    orders = [False, True] if leading and 0 not in leading else [False]
    if first_column is not None:
        return [Reading(first_column, count_first) for count_first in orders]
    readings = [Reading(first, count_first) for count_first in orders for first in (0, 1)]
    if possible := [reading for reading in readings if not _first_beyond(moves, reading)]:
        return possible
    ten, zero = filter(None, (_first_beyond(moves, reading) for reading in readings[:2]))
    raise BadInput(
        f"line {zero.line} has a column 0 and line {ten.line} a column 10, but columns "
        f"are counted from 0 to 9 or from 1 to 10. {_SAY_WHICH}"
    )


def open_question(moves: list[Spelled], readings: list[Reading]) -> BadInput:
    move = next(move for move in moves if move.kind in _OPEN)
    return BadInput(
        f"line {move.line}: the columns may be counted from 0 or from 1, so {quoted(move.text)} "
        f"may be {' or '.join(reading.of(move) for reading in readings)}. {_SAY_WHICH}"
    )


def _first_beyond(moves: list[Spelled], reading: Reading) -> Spelled | None:
    """The first move with a column that only the other way of counting has."""
    column = 0 if reading.first_column else COLUMNS
    numbered = (move for move in moves if move.kind in _OPEN)
    return next((move for move in numbered if column in reading.numbers(move)[:2]), None)
