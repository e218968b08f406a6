"""The ways in which people and programs spell a move."""

import re
from enum import Enum, auto
from typing import NamedTuple

from spider.files.lines import TextRow, plain


class Kind(Enum):
    """What a spelling says about its columns."""

    NO_COLUMNS = auto()  # A deal, an undo, or a slip: a word that is no move.
    OURS = auto()  # Counted from 0.
    NUMBERED = auto()  # Counted from 0 or from 1.
    THREE_NUMBERS = auto()  # Likewise, and no word says which number is the count.
    LETTERED = auto()


class Spelled(NamedTuple):
    """A move as it was written. With no columns, `text` is what the rules are given."""

    text: str
    line: int
    kind: Kind = Kind.NO_COLUMNS
    source: int = 0
    target: int = 0
    cards: str | None = None

    @property
    def is_slip(self) -> bool:
        return self.kind is Kind.NO_COLUMNS and self.text not in ("D", "U", "d", "u")


_SPACED_DASH = re.compile(r"(?<=[0-9]) ?- ?(?=[0-9])")
_SPACED_COUNT = re.compile(r"(?:(?<=-[0-9])|(?<=-10)) ?[x×*] ?(?=[0-9])", re.IGNORECASE)
_LETTERS = "abcdefghij"
_COUNT_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen"
_COUNTS = {word: str(count) for count, word in enumerate(_COUNT_WORDS.split(), 1)} | {"a": "1"}
_PILE = r"(?:(?:column|col|pile|stack|tableau)\.? ?)?"
_PARTS = {
    "move": r"(?:move|mv|m):? ",
    "source": r"(?P<source>10|[0-9])",
    "target": r"(?P<target>10|[0-9])",
    "count": r"(?P<count>[0-9]+)",
    "cards": rf"(?P<count>[0-9]+|{'|'.join(_COUNTS)})",
    "from": rf"(?:from )?{_PILE}(?P<source>10|[0-9a-j])",
    "to": rf"(?: (?:to|onto|on) | ?(?:-?>|-|→) ?){_PILE}(?P<target>10|[0-9a-j])",
    "three": r"(?P<source>1?[0-9]) (?P<target>1?[0-9]) (?P<count>1?[0-9])",
    "card": r"(?:cards?|card\(s\))",
    "last": r"(?=\.?$|\.? (?:move|deal|undo))",
}
#: The first that matches is taken.
_SHIFTS = [
    (kind, re.compile(rf"{pattern.format_map(_PARTS)}(?!\S)", re.IGNORECASE))
    for kind, pattern in (
        (Kind.OURS, r"{source}-{target} ?\({count}\)$"),  # 3-7 (2)
        (Kind.OURS, r"{source}-{target}(?:x{count})?"),  # 3-7x2
        (Kind.OURS, r"{count} ?[x×*] ?{source}-{target}"),  # 2x 3-7
        (Kind.NUMBERED, r"(?:{move})?{cards} {card}:? {from}{to}\.?"),  # move 2 cards from 3 to 7
        (Kind.NUMBERED, r"{count} ?[x×*] ?{from}{to}"),  # 2x 3 -> 7
        (Kind.NUMBERED, r"(?:{move})?{cards} (?=from){from}{to}\.?"),  # move 2 from 3 to 7
        (Kind.NUMBERED, r"(?:{move})?{from}{to} ?[x×*] ?{count}\.?"),  # 3 to 7 x2
        (Kind.NUMBERED, r"(?:{move})?{from}{to} ?\({cards}(?: {card})?\)\.?{last}"),  # 3 to 7 (2)
        (Kind.NUMBERED, r"(?:{move})?{from}{to}:? {cards} {card}{last}\.?"),  # 3 to 7, 2 cards
        (Kind.NUMBERED, r"(?:{move})?{from}{to} {count}{last}"),  # from 3 to 7, 2
        (Kind.NUMBERED, r"(?:{move})?{from}{to}\.?"),  # move from column 3 to column 7
        (Kind.THREE_NUMBERS, r"{move}{three}"),  # move 3 7 2
        (Kind.THREE_NUMBERS, r"{three}$"),  # 3 7 2
        (Kind.NUMBERED, r"{move}{from} (?P<target>10|[0-9a-j])(?: {count})?"),  # move d h 2
        (Kind.LETTERED, r"(?P<source>[a-j])(?!(?P=source))(?P<target>[a-j])(?:x?{count})?"),  # dh2
    )
]
_ACTIONS = {
    "D": re.compile(
        r"(?:deal|draw)(?: (?:(?:a|the|new|next|more|another|ten|10|of|from) ){0,4}"
        r"(?:cards|row|stock|again)){0,3}\.?(?!\S)",
        re.IGNORECASE,
    ),
    "U": re.compile(r"undo(?: (?:the )?(?:last )?move$)?\.?(?!\S)", re.IGNORECASE),
}
_LETTER_ACTION = re.compile(r"[du](?!\S)(?! (?:to|onto|on|-|-?>|→) )", re.IGNORECASE)
_MOVE_NUMBER = re.compile(
    r"(?:(?:move|step) )?\(?([0-9]{1,7}) ?[.:)](?= |$|[0-9]{1,2}[-→]|[a-z])", re.IGNORECASE
)
_WORD = re.compile(r"\S+")


def scanned(line: TextRow) -> tuple[list[Spelled], list[int]]:
    """A line's moves and slips, and the numbers such as `12.` that stand before them."""
    moves, numbers, end = [], [], 0
    while word := _WORD.search(line.text, end):
        found = _move_at(line.text, word.start(), line.number)
        if not found and (number := _MOVE_NUMBER.match(line.text, word.start())):
            numbers.append(int(number[1]))
            end = number.end()
        else:
            move, end = found or (Spelled(word[0], line.number), word.end())
            moves.append(move)
    return moves, numbers


def _move_at(text: str, start: int, line: int) -> tuple[Spelled, int] | None:
    """The move that begins at `start` of a line's words, and where it ends."""
    if found := _LETTER_ACTION.match(text, start):
        return Spelled(found[0], line), found.end()
    for kind, pattern in _SHIFTS:
        if (found := pattern.match(text, start)) and (move := _shift(found, kind, line)):
            return move, found.end()
    for action, pattern in _ACTIONS.items():
        if found := pattern.match(text, start):
            return Spelled(action, line), found.end()
    return None


def whole_move(text: str, line: int) -> Spelled | None:
    """The move that some words are, with none left over."""
    found = _move_at(words := closed_up(plain(text)), 0, line)
    return found[0] if found and found[1] == len(words) else None


def closed_up(text: str) -> str:
    """`3 - 7 x 2` becomes `3-7x2`."""
    return _SPACED_COUNT.sub("x", _SPACED_DASH.sub("-", text))


def _shift(found: re.Match[str], kind: Kind, line: int) -> Spelled | None:
    source, target = found["source"].lower(), found["target"].lower()
    count = found.groupdict().get("count")
    count = count and _COUNTS.get(count.lower(), count)
    if source.isdigit() and target.isdigit():
        return Spelled(found[0], line, kind, int(source), int(target), count)
    if source in _LETTERS and target in _LETTERS:
        columns = _LETTERS.index(source), _LETTERS.index(target)
        return Spelled(found[0], line, Kind.LETTERED, *columns, count)
    return None
