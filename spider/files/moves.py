"""Move files. A word that is no move is kept, so that the rules refuse it in its turn."""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from spider.cards import RUN_LENGTH
from spider.errors import BadInput
from spider.files.column_numbers import Reading, open_question, possible_readings
from spider.files.json_values import json_start, json_values
from spider.files.lines import Line, plain, typed_lines
from spider.files.move_spelling import Kind, Spelled, spelled_move
from spider.files.move_titles import could_be_title

# A title, and a spreadsheet's row of headings.
_MOST_TITLE_LINES = 2

_SPACED_ARROW = re.compile(r"(?<=[0-9]) ?(?:-?>|-|→) ?(?=[0-9])")
_SPACED_COUNT = re.compile(r"(?:(?<=-[0-9])|(?<=-10)) ?[x×*] ?(?=[0-9])", re.IGNORECASE)
_NUMBER = re.compile(
    r"(?:(?:move|step) )?\(?([0-9]{1,7}) ?[.:)](?= |$|[0-9]{1,2}-|[a-z])", re.IGNORECASE
)
_DEAL_NUMBER = re.compile(r"deal \(?[0-9]+ ?[.:)]", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"([0-9]{1,7}) ")
_NUMBER_AFTER = re.compile(r"(?<=\S) \(([0-9]{1,7})\)(?!\S)")
# A deal, an undo and a move with its count take no count.
_NO_COUNT_AFTER = re.compile(r"(?:(?<!\S)[du]|deal|undo|x[0-9]{1,2}) \([0-9]", re.IGNORECASE)
_HEADINGS = {"from": 0, "source": 0, "to": 1, "target": 1, "count": 2, "cards": 2}
_WORD = re.compile(r"\S+")


class WrittenMove(NamedTuple):
    """`text` is in our notation, if it is a move at all."""

    text: str
    line: int


class MoveFile(NamedTuple):
    """`title` holds the lines that were passed over, so that the reader can be told."""

    moves: list[WrittenMove]
    title: list[Line]


class _Scanned(NamedTuple):
    """`words` has a line's moves and its `slips`, which are the words that are no move."""

    line: Line
    words: list[Spelled]
    slips: int
    numbers: list[int]


def parse_moves(text: str, *, first_column: int | None = None) -> MoveFile:
    """The moves in a file's text. Raises `BadInput` if their order or columns are in doubt.

    `first_column` is the number, 0 or 1, that the file gives the leftmost column.
    """
    moves, title = spelled_moves(text)
    reading, *others = possible_readings(moves, first_column)
    if any(other.count_first == reading.count_first for other in others):
        raise open_question(moves, [Reading(0), Reading(1)])
    return MoveFile([WrittenMove(reading.of(move), move.line) for move in moves], title)


def spelled_moves(text: str) -> tuple[list[Spelled], list[Line]]:
    """The moves as they are spelled, and the title. Raises `BadInput`."""
    start = json_start(text)
    if start is not None and not any(typed_lines(text[:start])):
        return _json_moves(text, start), []
    typed = [Line(number, _closed_up(words)) for number, words in typed_lines(text)]
    lines = [_scanned(line) for line in _without_numbers_after(typed)]
    title = _title(lines)
    moves = [word for line in _unnumbered(lines[len(title) :]) for word in line.words]
    if any(move.kind not in (Kind.LETTERED, Kind.NO_COLUMNS) for move in moves):
        # Among numbered columns, a word such as `ad` is a slip.
        moves = [Spelled(m.text, m.line) if m.kind is Kind.LETTERED else m for m in moves]
    return _in_headed_order(moves, title), title


def _json_moves(text: str, start: int) -> list[Spelled]:
    """A list of moves, alone or as the `moves` of a solution or a replay."""
    (line, value), *others = json_values(text, start)
    if others:
        raise BadInput(f"line {others[0][0]}: a second JSON value; give the moves of one game")
    moves = value.get("moves") if isinstance(value, dict) else value
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise BadInput(f'line {line}: JSON moves are a list of strings, like ["3-7x2", "D"]')
    return [_one_move(move, line) for move in moves]


def _one_move(text: str, line: int) -> Spelled:
    words = _closed_up(plain(text))
    found = spelled_move(words, 0, line)
    return found[0] if found and found[1] == len(words) else Spelled(text, line)


def _closed_up(text: str) -> str:
    """`3 -> 7 x 2` becomes `3-7x2`."""
    return _SPACED_COUNT.sub("x", _SPACED_ARROW.sub("-", text))


def _without_numbers_after(lines: list[Line]) -> list[Line]:
    """The `(2)` of `3-7 (2)` is a count, unless such numbers show that they number the moves.

    They do if they run 1, 2, 3 down the file, or if they rise and cannot all be counts.
    """
    numbers = [int(found) for line in lines for found in _NUMBER_AFTER.findall(line.text)]
    count_up = len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))
    could_be_counts = all(1 <= number <= RUN_LENGTH for number in numbers) and not any(
        _NO_COUNT_AFTER.search(line.text) for line in lines
    )
    rise = all(earlier < later for earlier, later in pairwise(numbers))
    if not count_up and (could_be_counts or not rise):
        return lines
    return [Line(number, _NUMBER_AFTER.sub("", text)) for number, text in lines]


def _in_headed_order(moves: list[Spelled], title: list[Line]) -> list[Spelled]:
    """A spreadsheet's headings say which of three numbers is which."""
    words = title[-1].text.lower().split() if title else []
    order = [_HEADINGS[word] for word in words if word in _HEADINGS]
    if sorted(order) != [0, 1, 2]:
        return moves

    def named(move: Spelled) -> Spelled:
        numbers = move.source, move.target, int(move.cards or 0)
        source, target, count = (number for _, number in sorted(zip(order, numbers, strict=True)))
        return Spelled(move.text, move.line, Kind.NUMBERED, source, target, str(count))

    return [named(move) if move.kind is Kind.THREE_NUMBERS else move for move in moves]


def _scanned(line: Line) -> _Scanned:
    words, numbers, slips, end = [], [], 0, 0
    while word := _WORD.search(line.text, end):
        if found := spelled_move(line.text, word.start(), line.number):
            move, end = found
            words.append(move)
        elif number := _NUMBER.match(line.text, word.start()):
            numbers.append(int(number[1]))
            end = number.end()
        else:
            words.append(Spelled(word[0], line.number))
            slips, end = slips + 1, word.end()
    return _Scanned(line, words, slips, numbers)


def _title(lines: list[_Scanned]) -> list[Line]:
    last = (word.kind for line in reversed(lines[1:]) for word in line.words)
    columns = next((kind for kind in last if kind is not Kind.NO_COLUMNS), None)

    def is_title(scanned: _Scanned) -> bool:
        # Words such as `hi` and `be` are moves too, unless the columns are numbered.
        lettered = sum(word.kind is Kind.LETTERED for word in scanned.words)
        most_lettered = {Kind.LETTERED: 0, None: scanned.slips - 1}.get(columns, lettered)
        return (
            (scanned.slips > 0 or bool(_DEAL_NUMBER.fullmatch(scanned.line.text)))
            and lettered <= most_lettered
            and not any(word.kind is Kind.NUMBERED for word in scanned.words)
            and not _NUMBER.match(scanned.line.text)
            and not (scanned.slips == 1 and _bare_number(scanned) is not None)
            and could_be_title(scanned.line.text)
        )

    title = list(takewhile(is_title, lines[:_MOST_TITLE_LINES]))
    following = lines[len(title) : len(title) + 1]
    if any(len(line.words) > line.slips for line in following):
        return [scanned.line for scanned in title]
    return []


def _bare_number(scanned: _Scanned) -> int | None:
    """The number, with no `.`, `)` or `:`, that stands before a line's first move."""
    text = scanned.line.text
    number = _BARE_NUMBER.match(text)
    is_alone = number and scanned.words and scanned.words[0].text == number[1]
    return int(number[1]) if number and is_alone and spelled_move(text, number.end(), 0) else None


def _unnumbered(lines: list[_Scanned]) -> list[_Scanned]:
    """A bare number may be a slip, so it counts only if most lines have one."""
    bare = [_bare_number(line) for line in lines]
    if 2 * bare.count(None) < len(lines) and bare[0] in (0, 1):
        lines = [
            line if n is None else line._replace(words=line.words[1:], numbers=[n, *line.numbers])
            for line, n in zip(lines, bare, strict=True)
        ]
    numbers = [(number, scanned.line) for scanned in lines for number in scanned.numbers]
    for (earlier, _), (later, line) in pairwise(numbers):
        if later < earlier:
            raise line.fault(f"number {later} comes after {earlier}; put the moves in order")
    return lines
