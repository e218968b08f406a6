"""Replays every reading of a move file, and takes the one that is legal."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from spider.cards import COLUMNS
from spider.errors import BadInput, IllegalMove
from spider.files.choices import Ambiguous, Fields, log
from spider.files.lines import quoted
from spider.files.move_spelling import Kind, Spelled
from spider.files.moves import Listing, listed_moves
from spider.game import Game
from spider.position import Position
from spider.rules import legal_moves
from spider.verdict import Refusal, Verdict, verify

#: So many more legal moves under one reading are unlikely to be luck.
_TELLING_MOVES = 5
#: How far a game is followed to see whether its title could be a move.
_MOST_FOLLOWED = 1000
_OPEN = {Kind.NUMBERED, Kind.THREE_NUMBERS}
_SAY_FIRST = "--first-column 0 or --first-column 1"


class Replay(NamedTuple):
    """`moves` are in our notation. The verdict's error names the file's line."""

    moves: list[str]
    verdict: Verdict


class _Reading(NamedTuple):
    first_column: int
    fields: Fields
    spelled: list[Spelled]

    @property
    def moves(self) -> list[str]:
        return [_in_our_notation(move, self.first_column) for move in self.spelled]


def replay_moves(
    start: Position,
    text: str,
    *,
    first_column: int | None = None,
    fields: Fields | None = None,
    title_lines: int | None = None,
    note: Callable[[str], None] = log.warning,
) -> Replay:
    """Play the moves in a file's text. Raises `BadInput` if it has none, or several readings.

    `note` is told of a title, and of the reading that the rules singled out.
    """
    listing = listed_moves(text, fields, title_lines)
    readings = _readings(listing, first_column)
    reading = _only(start, readings) if len(readings) > 1 else readings[0]
    moves = reading.moves
    verdict = verify(start, moves)
    if listing.doubtful and _could_follow_a_move(start, readings, verdict.move_count):
        raise listing.doubtful[0].fault(
            f"{quoted(listing.doubtful[0].text)} may be a title, or a move that cannot be read. "
            f"Write it like 3-7x2 or D, or say --title-lines {listing.title[-1].number}"
        )
    for line in listing.title:
        note(f"Line {line.number}, {quoted(line.text)}, was read as a title.")
    if len(readings) > 1:
        numbers = f", and the numbers read as {reading.fields}" * (len(listing.readings) > 1)
        note(f"The columns were counted from {reading.first_column}{numbers}.")
    if error := verdict.error:
        message = _refusal(reading, moves[error.index], error)
        if first_column is None and len(readings) == 1 and not reading.first_column:
            message += _counted_from_1(start, reading, error)
        verdict = replace(verdict, error=replace(error, message=message))
    return Replay(moves, verdict)


def can_be_played(start: Position, listing: Listing, first_column: int | None) -> bool:
    """Whether some reading of the moves is legal."""
    return any(verify(start, reading.moves).valid for reading in _readings(listing, first_column))


def _in_our_notation(move: Spelled, first_column: int) -> str:
    """The rules refuse it if a number is out of range."""
    if move.kind is Kind.NO_COLUMNS:
        return move.text
    first = 0 if move.kind is Kind.LETTERED else first_column
    return f"{move.source - first}-{move.target - first}" + (f"x{move.cards}" if move.cards else "")


def _readings(listing: Listing, first_column: int | None) -> list[_Reading]:
    """Those that the numbers alone allow: at least one."""
    if first_column not in (None, 0, 1):
        raise BadInput("the first column is 0 or 1")
    readings = []
    for fields, moves in listing.readings.items():
        columns = {n for move in moves if move.kind in _OPEN for n in (move.source, move.target)}
        firsts = [first for first, beyond in enumerate((COLUMNS, 0)) if beyond not in columns]
        if first_column is not None or not columns or any(m.kind is Kind.OURS for m in moves):
            firsts = [first_column or 0]
        readings += [_Reading(first, fields, moves) for first in firsts]
    if not readings:
        raise Ambiguous(f"the moves name both a column 0 and a column 10. Say {_SAY_FIRST}")
    return readings


def _only(start: Position, readings: list[_Reading]) -> _Reading:
    """The legal reading or, with none, the one that goes much the furthest.

    Readings that play the same game, such as `3-7x1` and `3-7`, count as one.
    """
    games: dict[tuple[int, str, bool], _Reading] = {}
    for reading in readings:
        game, moves = Game(start), reading.moves
        with suppress(IllegalMove):
            game.play_all(moves)
        played = " ".join(map(str, game.moves))
        games.setdefault((game.move_count, played, game.move_count == len(moves)), reading)
    furthest = max(length for length, _, _ in games)
    first, *others = [reading for (_, _, is_legal), reading in games.items() if is_legal] or [
        reading for (length, _, _), reading in games.items() if length > furthest - _TELLING_MOVES
    ]
    if not others:
        return first
    other = others[0]
    options = f"--fields {first.fields} or --fields {other.fields}"
    pairs = list(zip(first.spelled, first.moves, other.moves, strict=False))
    move, one, another = max(pairs, key=lambda pair: pair[1] != pair[2])
    raise Ambiguous(
        f"line {move.line}: {quoted(move.text)} may be {quoted(one)} or {quoted(another)}. Say "
        f"which with {options if other.first_column == first.first_column else _SAY_FIRST}"
    )


def _could_follow_a_move(start: Position, readings: list[_Reading], length: int) -> bool:
    """Whether so many moves are also legal after one more, or after some deals."""
    openings = [[str(move)] for move in legal_moves(start)] + [["D"] * n for n in range(2, 6)]
    lists = [reading.moves[: min(length, _MOST_FOLLOWED)] for reading in readings]
    return any(verify(start, opening + moves).valid for moves in lists for opening in openings)


def _refusal(reading: _Reading, played: str, error: Refusal) -> str:
    move = reading.spelled[error.index]
    written = f"line {move.line}: {quoted(move.text)}"
    if error.code != "bad_notation":
        meaning = "" if played in (move.text, move.text.lower()) else f" ({played})"
        return f"{written}{meaning}: {error.message}"
    if reading.first_column and move.kind is not Kind.NO_COLUMNS:
        return f"{written}: Columns are 1 to 10 here, and a count is 1 to 13."
    is_first_word = error.index == 0 and move.kind is Kind.NO_COLUMNS
    return f"{written}: {error.message}" + " If it is a title, begin it with #." * is_first_word


def _counted_from_1(start: Position, reading: _Reading, error: Refusal) -> str:
    """What to add to the refusal of a list in our notation that was meant to count from 1."""
    other = verify(start, reading._replace(first_column=1).moves)
    if not other.valid and other.move_count < error.index + _TELLING_MOVES:
        return ""
    which = "All the" if other.valid else f"The first {other.move_count:,}"
    return f" {which} moves are legal with --first-column 1, which counts the columns from 1."
