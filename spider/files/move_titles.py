"""Which lines of a move file can be a title, and which can be nothing else."""

import re
from itertools import takewhile

from spider.files.lines import TextRow
from spider.files.move_spelling import Kind, scanned

_MOST_LINES = 2
_WORD = re.compile(r"[a-z]{3}|[^\W\x00-\x7f]", re.IGNORECASE)
# A numbered line, a move, or a slip for one such as the 07-Mar that a spreadsheet makes of 3-7.
_LIKE_OURS = re.compile(
    r"^\(?[0-9]+(?: ?[.:)](?![0-9])| deal$)|(?<!\S)(?:[0-9]{1,2}-(?!suit)[^\s-]*|d|u)(?!\S)", re.I
)
# A smaller number after `deal` may say how many times.
_ABOUT_A_GAME = re.compile(
    r"\b(?:spider|solitaire|game|solution|suits?|try|attempt|win|won|moves|move list|export\w*"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:19|20)[0-9]{2}|deal (?:[6-9]|[0-9]{2,}))\b",
    re.IGNORECASE,
)
_ABOUT_A_MOVE = re.compile(
    r"\b(?:deal(?! [0-9])|dealt|draw|undo|stock|cards?|columns?|piles?|to|onto|into)\b|>|→", re.I
)


def title_in(lines: list[TextRow]) -> list[TextRow]:
    """The first lines, if they have words and shift no card. The last line is never one."""
    kinds = {move.kind for line in lines[1:][-_MOST_LINES:] for move in scanned(line)[0]}
    # Words such as `hi` and `be` are moves only among other lettered moves.
    harmless = {Kind.NO_COLUMNS, Kind.LETTERED} - (kinds & {Kind.LETTERED})

    def could_be_title(line: TextRow) -> bool:
        moves, _ = scanned(line)
        has_words = any(move.is_slip for move in moves) or line.text.endswith(":")
        has_move = any(move.kind not in harmless for move in moves) or _LIKE_OURS.search(line.text)
        return has_words and bool(_WORD.search(line.text)) and not has_move

    return list(takewhile(could_be_title, lines[:-1][:_MOST_LINES]))


def is_plainly_title(text: str) -> bool:
    """Whether its words are known to name a game. Any others may be a move in some language."""
    return bool(_ABOUT_A_GAME.search(text)) and not _ABOUT_A_MOVE.search(text)
