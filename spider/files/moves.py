"""The readings of a move file. A word that is no move is kept, for the rules to refuse."""

import re
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from spider.errors import BadInput
from spider.files.choices import Fields
from spider.files.json_values import json_start, json_values
from spider.files.lines import TextRow, typed_lines
from spider.files.move_spelling import Kind, Spelled, closed_up, scanned, whole_move
from spider.files.move_titles import is_plainly_title, title_in
from spider.files.sheets import check_order, sheet_moves

_MOVE_NUMBERS = {
    Fields.NUMBER_FIRST: re.compile(r"^([0-9]{1,7}) "),
    Fields.NUMBER_LAST: re.compile(r"(?<=\S) \(([0-9]{1,7})\)(?!\S)"),
}
_TWO_NUMBERS = re.compile(r"^([0-9]{1,2}) ([0-9]{1,2})$")
# A `#` that heads a column of a sheet begins no comment.
_HASH_HEADING = re.compile(r'^"?#"?(?=[,;\t]"?(?:from|to)"?[,;\t])', re.IGNORECASE)


class Listing(NamedTuple):
    """`doubtful` holds the lines of the title that may as well be moves that we cannot read."""

    readings: dict[Fields, list[Spelled]]
    title: list[TextRow]
    doubtful: list[TextRow]


def listed_moves(text: str, fields: Fields | None, title_lines: int | None) -> Listing:
    """Raises `BadInput`, also if there are no moves."""
    typed = [line * (n >= (title_lines or 0)) for n, line in enumerate(text.split("\n"))]
    listing = _listing([_HASH_HEADING.sub("No", line) for line in typed], title_lines is None)
    if not any(listing.readings.values()):
        raise BadInput("it holds no moves")
    if fields and len(listing.readings) > 1:
        if fields not in listing.readings:
            raise BadInput(f"--fields can be {' or '.join(listing.readings)} for these moves")
        return listing._replace(readings={fields: listing.readings[fields]})
    return listing


def _listing(typed: list[str], may_have_title: bool) -> Listing:
    text = "\n".join(typed)
    start = json_start(text)
    if start is not None and not any(typed_lines(text[:start])):
        return Listing(_by_place_of_count(_json_moves(text, start)), [], [])
    lines = [TextRow(number, closed_up(words)) for number, words in typed_lines(text)]
    title = title_in(lines) if may_have_title else []
    for heading in range(len(title) + 1):
        if readings := sheet_moves(lines[heading:], typed):
            return Listing(readings, title[:heading], [])
    lines = lines[len(title) :]
    readings = _by_place_of_count(_moves(lines)) | _without_move_numbers(lines)
    readings = {f: ms for f, ms in readings.items() if ms and not ms[0].is_slip} or readings
    # No move comes before the one that is numbered 1.
    is_numbered = list(readings) == [Fields.NUMBER_FIRST]
    is_first = title and (lines[0].text[:2] == "1 " if is_numbered else 1 in scanned(lines[0])[1])
    doubtful = [line for line in title if not (is_first or is_plainly_title(line.text))]
    return Listing(readings, title, doubtful)


def _json_moves(text: str, start: int) -> list[Spelled]:
    """A list of moves, alone or as the `moves` of a solution or a replay."""
    (line, value), *others = json_values(text, start)
    if others:
        raise BadInput(f"line {others[0][0]}: a second JSON value; give the moves of one game")
    moves = value.get("moves") if isinstance(value, dict) else value
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise BadInput(f'line {line}: JSON moves are a list of strings, like ["3-7x2", "D"]')
    return [whole_move(move, line) or Spelled(move, line) for move in moves]


def _moves(lines: list[TextRow]) -> list[Spelled]:
    scans = {line: scanned(line) for line in lines}
    check_order([(number, line) for line, (_, numbers) in scans.items() for number in numbers])
    moves = [move for found, _ in scans.values() for move in found]
    if any(move.kind not in (Kind.LETTERED, Kind.NO_COLUMNS) for move in moves):
        # Among numbered columns, a word such as `ad` is a slip.
        return [Spelled(m.text, m.line) if m.kind is Kind.LETTERED else m for m in moves]
    return moves


def _by_place_of_count(moves: list[Spelled]) -> dict[Fields, list[Spelled]]:
    """Three bare numbers may have their count first, unless it would be 0."""
    leading = {move.source for move in moves if move.kind is Kind.THREE_NUMBERS}
    if not leading or 0 in leading:
        return {Fields.COUNT_LAST: moves}
    turned = [
        move._replace(source=move.target, target=int(move.cards or 0), cards=str(move.source))
        if move.kind is Kind.THREE_NUMBERS
        else move
        for move in moves
    ]
    return {Fields.COUNT_LAST: moves, Fields.COUNT_FIRST: turned}


def _without_move_numbers(lines: list[TextRow]) -> dict[Fields, list[Spelled]]:
    """The `1` of `1 3 7` or of `3-7 (1)` may number the move, if every line has one that rises."""
    readings = {}
    for fields, number in _MOVE_NUMBERS.items():
        found = [number.findall(line.text) for line in lines]
        numbers = [int(text) for texts in found for text in texts] if all(found) else []
        rise = all(earlier < later for earlier, later in pairwise(numbers))
        if rise and (numbers[:1] in ([0], [1]) or (fields == Fields.NUMBER_LAST and numbers[1:])):
            bare = [TextRow(n, _TWO_NUMBERS.sub(r"\1 to \2", number.sub("", s))) for n, s in lines]
            with suppress(BadInput):
                readings[fields] = _moves(bare)
    return readings
