"""Moves in a spreadsheet, under headings such as `From` and `To`."""

import csv
import re
from itertools import pairwise

from spider.cards import RUN_LENGTH
from spider.files.choices import Fields
from spider.files.lines import TextRow, as_spaced, plain, uncommented
from spider.files.move_spelling import Spelled, whole_move

_LONGEST_ROW = 2000
_HEADING = re.compile(
    r"(?P<from>from|source|src)|(?P<to>to|target|dest|destination|dst)"
    r"|(?P<count>count|cards|number of cards)|(?P<number>move|step|no|move no|move number)"
    r"|(?P<remark>remarks?|notes?|comments?)"
)
_FILLER = re.compile(r"column|col|pile|[_.:*]")
_WHOLE_NUMBER = re.compile(r"^0*([0-9]{1,7})(?:[.,]0+)?(?:[eE]\+?0+)?$")
_COUNTS = {"", *map(str, range(1, RUN_LENGTH + 1))}


def sheet_moves(lines: list[TextRow], typed: list[str]) -> dict[Fields, list[Spelled]]:
    """Each reading of the lines, if the first heads a sheet. `typed` has all the file's lines."""
    heading = typed[lines[0].number - 1] if lines else ""
    mark = max(" ,;\t|", key=lambda mark: mark != " " and heading.count(mark))
    words = [plain(_FILLER.sub(" ", cell.lower())) for cell in _cells(heading, mark)]
    names = [found.lastgroup if (found := _HEADING.fullmatch(word)) else None for word in words]
    # Among other words, `from` and `to` are a part of a sentence.
    if not names.count("from") == names.count("to") == 1 or (mark == " " and not all(names)):
        return {}
    rows = {row: _cells(typed[row.number - 1], mark) for row in lines[1:] if row.text.strip("-:| ")}
    if broken := next((row for row in rows if typed[row.number - 1].count('"') % 2), None):
        raise broken.fault("a quoted cell does not end on its line; take out its line breaks")

    def column(n: int) -> list[str]:
        return ["".join(cells[n : n + 1]) for cells in rows.values()]

    def moves(counts: list[str]) -> list[Spelled]:
        places = column(names.index("from")), column(names.index("to"))
        return list(map(_move, rows, rows.values(), *places, counts))

    if "number" in names:
        numbers = zip(column(names.index("number")), rows, strict=True)
        check_order([(int(n), line) for n, line in numbers if n.isdecimal()])
    if "count" in names:
        return {Fields.COUNT_LAST: moves(column(names.index("count")))}
    # Small numbers under a heading that we do not know may be counts.
    unknown = (column(n) for n, name in enumerate(names) if name is None)
    counts = next((cells for cells in unknown if any(cells) and _COUNTS.issuperset(cells)), None)
    readings = {Fields.COUNT_LAST: moves(counts)} if counts else {}
    return readings | {Fields.NUMBER_LAST: moves([""] * len(rows))}


def check_order(numbers: list[tuple[int, TextRow]]) -> None:
    for (earlier, _), (later, line) in pairwise(numbers):
        if later < earlier:
            raise line.fault(f"number {later} comes after {earlier}; put the moves in order")


def _cells(typed: str, mark: str) -> list[str]:
    typed = uncommented(typed).replace("\r", " ") if len(typed) <= _LONGEST_ROW else ""
    cells = plain(typed).split() if mark == " " else next(csv.reader([typed], delimiter=mark), [])
    return [plain(_WHOLE_NUMBER.sub(r"\1", as_spaced(cell).strip())) for cell in cells]


def _move(line: TextRow, cells: list[str], source: str, target: str, count: str) -> Spelled:
    """A row holds one move: in its columns, or in one cell. Any other is left to be refused."""
    shift = whole_move(f"{source} to {target}" + (f" x{count}" if count else ""), line.number)
    moves = [move for cell in cells if (move := whole_move(cell, line.number))]
    if shift and not any(move.text in ("D", "U") for move in moves):
        return shift._replace(text=line.text)
    return moves[0] if len(moves) == 1 and not shift else Spelled(line.text, line.number)
