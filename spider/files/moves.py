"""Move files. A word that is no move is kept, so that the rules refuse it in its turn."""

import re
from difflib import get_close_matches
from itertools import pairwise, takewhile
from typing import NamedTuple

from spider.errors import BadInput
from spider.files.json_values import json_start, json_values
from spider.files.lines import Line, typed_lines

# A title, and a spreadsheet's row of headings.
_MOST_TITLE_LINES = 2
_ACTION_WORDS = {"deal": "D", "undo": "U"}

_MOVE = r"(?:[0-9]-[0-9](?:x[0-9]+)?|d|u|deal|undo)(?!\S)"
_ANY_MOVE = re.compile(rf"(?<!\S){_MOVE}", re.IGNORECASE)
_ONLY_MOVES = re.compile(rf"(?:[0-9]+ )?(?:{_MOVE} ?)++", re.IGNORECASE)
_SPACED_ARROW = re.compile(r"(?<=[0-9]) ?(?:-?>|-|→) ?(?=[0-9])")
_SPACED_COUNT = re.compile(r"(?<=-[0-9]) ?[x×*] ?(?=[0-9])", re.IGNORECASE)
_NUMBER = re.compile(r"(?<!\S)\(?([0-9]{1,7}) ?[.:)](?: |$|(?=[0-9]-|[du]))", re.IGNORECASE)
_BARE_NUMBER = re.compile(rf"([0-9]{{1,7}}) (?={_MOVE})", re.IGNORECASE)
_TITLE_WORD = re.compile(r"[a-z]{3}|[^\W\x00-\x7f]", re.IGNORECASE)
# A move or a slip for one, such as the 07-Mar that a spreadsheet makes of 3-7.
_LIKE_A_MOVE = re.compile(r"(?<!\S)(?:[0-9]{1,2}-(?!suit)[^\s-]*|d|u)(?!\S)", re.IGNORECASE)


class WrittenMove(NamedTuple):
    text: str
    line: int


class MoveFile(NamedTuple):
    """`title` holds the lines that were passed over, so that the reader can be told."""

    moves: list[WrittenMove]
    title: list[Line]


def parse_moves(text: str) -> MoveFile:
    """The moves in a file's text. Raises `BadInput` if their order is in doubt."""
    start = json_start(text)
    if start is not None and not any(typed_lines(text[:start])):
        return MoveFile(_json_moves(text, start), [])
    lines = [_closed_up(line) for line in typed_lines(text)]
    title = _title(lines)
    moves = [
        WrittenMove(_ACTION_WORDS.get(word.lower(), word), line.number)
        for line in _unnumbered(lines[len(title) :])
        for word in line.text.split()
    ]
    return MoveFile(moves, title)


def _json_moves(text: str, start: int) -> list[WrittenMove]:
    """A list of moves, alone or as the `moves` of a solution or a replay."""
    (line, value), *others = json_values(text, start)
    if others:
        raise BadInput(f"line {others[0][0]}: a second JSON value; give the moves of one game")
    moves = value.get("moves") if isinstance(value, dict) else value
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise BadInput(f'line {line}: JSON moves are a list of strings, like ["3-7x2", "D"]')
    return [WrittenMove(move, line) for move in moves]


def _closed_up(line: Line) -> Line:
    """`3 -> 7 x 2` becomes `3-7x2`."""
    return Line(line.number, _SPACED_COUNT.sub("x", _SPACED_ARROW.sub("-", line.text)))


def _title(lines: list[Line]) -> list[Line]:
    title = list(takewhile(_could_be_title, lines[:_MOST_TITLE_LINES]))
    following = lines[len(title) : len(title) + 1]
    if any(_ANY_MOVE.search(_NUMBER.sub("", line.text)) for line in following):
        return title
    return []


def _could_be_title(line: Line) -> bool:
    text = line.text
    return bool(_TITLE_WORD.search(text)) and not (
        _LIKE_A_MOVE.search(text)
        or _NUMBER.match(text)
        or _ONLY_MOVES.fullmatch(text)
        or (text.isalpha() and get_close_matches(text.lower(), _ACTION_WORDS, cutoff=0.7))
    )


def _unnumbered(lines: list[Line]) -> list[Line]:
    """A number with no `.`, `)` or `:` may be a slip, so it counts only if most lines have one."""
    bare = [_BARE_NUMBER.match(line.text) for line in lines]
    mostly_bare = 2 * sum(map(bool, bare)) > len(lines) and bare[0] and int(bare[0][1]) <= 1
    if mostly_bare:
        lines = [
            Line(line.number, f"{number[1]}. {line.text[number.end() :]}") if number else line
            for line, number in zip(lines, bare, strict=True)
        ]
    numbers = [(int(found), line) for line in lines for found in _NUMBER.findall(line.text)]
    for (earlier, _), (later, line) in pairwise(numbers):
        if later < earlier:
            raise line.fault(f"number {later} comes after {earlier}; put the moves in order")
    return [Line(line.number, _NUMBER.sub("", line.text)) for line in lines]
