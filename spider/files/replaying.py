"""Replays a move file. The rules settle what its numbers leave open."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from spider.files.choices import log
from spider.files.column_numbers import Reading, is_open, open_question, possible_readings
from spider.files.lines import quoted
from spider.files.move_spelling import Kind, Spelled
from spider.files.moves import spelled_moves
from spider.position import Position
from spider.verdict import Refusal, Verdict, verify

#: So many more legal moves under the other numbering are unlikely to be luck.
_TELLING_MOVES = 5


class Replay(NamedTuple):
    """`moves` are in our notation. The verdict's error names the file's line."""

    moves: list[str]
    verdict: Verdict


def replay_moves(
    start: Position,
    text: str,
    *,
    first_column: int | None = None,
    note: Callable[[str], None] = log.warning,
) -> Replay:
    """Play the moves in a file's text. Raises `BadInput` if two readings of them are legal.

    `note` is told of a title, and of the reading that was used where there was a choice.
    """
    moves, title = spelled_moves(text)
    for line in title:
        note(f"Line {line.number}, {quoted(line.text)}, was read as a title.")
    verdicts = {r: _verdict(start, moves, r) for r in possible_readings(moves, first_column)}
    legal = [reading for reading, verdict in verdicts.items() if verdict.valid]
    if len(legal) > 1 and legal[0].count_first == legal[1].count_first:
        raise open_question(moves, legal[:2])
    reading = legal[0] if legal else max(verdicts, key=lambda r: verdicts[r].move_count)
    if reading.count_first or (first_column is None and is_open(moves)):
        note(_how_it_was_read(reading, has_choice=len(verdicts) > 1))
    verdict = verdicts[reading]
    if error := verdict.error:
        message = _refusal(moves[error.index], reading, error)
        if first_column is None and not is_open(moves):
            message += _counted_from_1(start, moves, error)
        verdict = replace(verdict, error=replace(error, message=message))
    return Replay([reading.of(move) for move in moves], verdict)


def can_be_played(start: Position, moves: list[Spelled], first_column: int | None) -> bool:
    """Whether some reading of the moves is legal."""
    return any(_verdict(start, moves, r).valid for r in possible_readings(moves, first_column))


def _verdict(start: Position, moves: list[Spelled], reading: Reading) -> Verdict:
    return verify(start, map(reading.of, moves))


def _how_it_was_read(reading: Reading, *, has_choice: bool) -> str:
    how = f"The columns were counted from {reading.first_column}"
    if reading.count_first:
        how += ", and three numbers were read as COUNT FROM TO"
    return f"{how}. No other reading makes more of the moves legal." if has_choice else f"{how}."


def _refusal(move: Spelled, reading: Reading, error: Refusal) -> str:
    played = reading.of(move)
    written = quoted(move.text)
    if error.code != "bad_notation":
        meaning = "" if played == move.text.lower() or played == move.text else f" ({played})"
        return f"line {move.line}: {written}{meaning}: {error.message}"
    if reading.first_column and move.kind is not Kind.NO_COLUMNS:
        return f"line {move.line}: {written}: Columns are 1 to 10 here, and a count is 1 to 13."
    is_first_word = error.index == 0 and move.kind is Kind.NO_COLUMNS
    advice = " If the line is a title, begin it with #." if is_first_word else ""
    return f"line {move.line}: {written}: {error.message}{advice}"


def _counted_from_1(start: Position, moves: list[Spelled], error: Refusal) -> str:
    """What to add to the refusal of a list in our notation that was meant to count from 1."""
    other = _verdict(start, moves, Reading(1))
    if other.valid:
        legal = f"All {len(moves):,} moves are" if len(moves) > 1 else "The move is"
    elif other.move_count >= error.index + _TELLING_MOVES:
        legal = f"The first {other.move_count:,} moves are"
    else:
        return ""
    return f" {legal} legal if the columns are counted from 1; ask for that with --first-column 1."
