"""The ways in which people spell a card."""

import re
from typing import Final

from spider.cards import HIDDEN, RANKS, SUIT_SYMBOLS, SUITS, Card
from spider.files.lines import plain, quoted
from spider.words import say

#: Every spelling of a suit, in upper case.
SUIT_SPELLINGS: Final = (
    {suit: suit for suit in SUITS}
    | {symbol: suit for suit, symbol in SUIT_SYMBOLS.items()}
    | dict(zip("♤♡♢♧", SUITS, strict=True))
    | {"❤": "H"}
)
_RANK_SPELLINGS = {rank: rank for rank in RANKS} | {"10": "T"}
_HIDDEN_MARKS = [mark * width for mark in "?X*#░▒▓█■▯" for width in (1, 2)]
_HIDDEN_MARKS += ["???", "XXX", "--", "[]", "🂠"]
_CARDS = {
    spelling: rank + suit
    for rank_spelling, rank in _RANK_SPELLINGS.items()
    for suit_spelling, suit in SUIT_SPELLINGS.items()
    for spelling in (rank_spelling + suit_spelling, suit_spelling + rank_spelling)
} | dict.fromkeys(_HIDDEN_MARKS, HIDDEN)

_SUIT_APART = re.compile(
    rf"(?<!\S)({'|'.join(_RANK_SPELLINGS)}) ([{''.join(SUIT_SPELLINGS)}])(?![^\s|])", re.IGNORECASE
)
_EMPTY_BRACKETS = re.compile(r"\[ ?\]")
_MARK = "|".join(map(re.escape, _HIDDEN_MARKS))
_IN_WORDS = r"(?:cards? )?(?:face[- ]?down|down|hidden|unknown|covered)(?: cards?)?"
#: The ways of writing several hidden cards. Each has their number as its one group.
_SEVERAL_HIDDEN = re.compile(
    r"(?<!\S)(?:{})(?: ?[:+]| then| and)?(?!\S)".format(
        "|".join(
            pattern.replace("@", "([0-9]{1,2})")
            for pattern in (
                rf"(?:{_MARK})[x×*]@",
                rf"@[x×*](?:{_MARK})",
                rf"@ {_IN_WORDS}",
                rf"[\[(<]@(?: {_IN_WORDS})?[\])>]",
            )
        )
    ),
    re.IGNORECASE,
)
#: Cards that are marked as face down, with any hidden ones, at the start of a column.
_MARKED_DOWN = re.compile(
    r"(?:(?:\?\? )*+(?:[\[(<][^\[\]()<>|]++[\])>]|\*[^\s*|]++|[^\s*|]++\*(?!\S)) ?)++"
)
_NO_MARKS = str.maketrans(dict.fromkeys("[]()<>*", " "))

#: One card's place in a row of the table.
CELL: Final = re.compile(
    rf"{_SEVERAL_HIDDEN.pattern}|{_SUIT_APART.pattern}|{_EMPTY_BRACKETS.pattern}|\S+", re.IGNORECASE
)


def card_words(text: str) -> list[str]:
    """A line's words, with each `|` on its own, `10 ♥` as one word and `??x3` as three.

    Face-down cards in brackets lose them, and are followed by a `|`.
    """
    words = hidden_spelled_out(_spaced(text)).split()
    text = " ".join(HIDDEN if word != "--" and is_hidden(word) else word for word in words)
    if marked := _MARKED_DOWN.match(text):
        face_down = " ".join(marked[0].translate(_NO_MARKS).split())
        text = f"{face_down} | {text[marked.end() :].removeprefix('|')}"
    return _SUIT_APART.sub(r"\1\2", text).split()


def hidden_spelled_out(text: str) -> str:
    """`3 face down` and its like become `?? ?? ??`."""
    return _SEVERAL_HIDDEN.sub(
        lambda several: " ".join([HIDDEN] * int(several[several.lastindex or 0])), text
    ).strip()


def spelled_length(text: str) -> int:
    """A text's length with every hidden card written out, which is what reading it costs."""
    return len(hidden_spelled_out(_spaced(plain(text))))


def _spaced(text: str) -> str:
    return " ".join(_EMPTY_BRACKETS.sub(" [] ", text.replace("|", " | ")).split())


def is_hidden(word: str) -> bool:
    return spelled_card(word) == HIDDEN


def is_down(cell: str) -> bool:
    return any(word == "|" or is_hidden(word) for word in card_words(cell))


def spelled_card(word: str) -> Card | None:
    # Upper-casing ß would give SS, and other letters surprise likewise: only ASCII is folded.
    return _CARDS.get("".join(letter.upper() if letter.isascii() else letter for letter in word))


def why_no_card(word: str) -> str:
    rank, suit, text = word[:-1].upper(), word[-1].upper(), quoted(word)
    if rank in _RANK_SPELLINGS and suit in "?\ufffd":
        return say(
            "%(text)s is not a card; its suit is lost: save the file as UTF-8, or write suits as "
            "S, H, D and C",
            text=text,
        )
    if rank == "1" and suit in SUIT_SPELLINGS:
        return say("%(text)s is not a card; write A for an ace and 10 or T for a ten", text=text)
    if spelled_card(word.translate(_NO_MARKS).strip()):
        return say(
            "%(text)s is not a card; it is marked as face down, so it must come before the "
            "face-up cards",
            text=text,
        )
    if word.upper() in _RANK_SPELLINGS:
        return say("%(text)s is not a card; it needs a suit: S, H, D or C", text=text)
    return say("%(text)s is not a card; write rank then suit, like TH, 10h or 10♥", text=text)
