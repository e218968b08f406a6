"""The ways in which people spell a card."""

import re
from typing import Final

from spider.cards import HIDDEN, RANKS, SUIT_SYMBOLS, SUITS, Card
from spider.files.lines import quoted

#: Every spelling of a suit, in upper case.
SUIT_SPELLINGS: Final = (
    {suit: suit for suit in SUITS}
    | {symbol: suit for suit, symbol in SUIT_SYMBOLS.items()}
    | dict(zip("♤♡♢♧", SUITS, strict=True))
    | {"❤": "H"}
)
_RANK_SPELLINGS = {rank: rank for rank in RANKS} | {"10": "T"}
_CARDS = {
    spelling: rank + suit
    for rank_spelling, rank in _RANK_SPELLINGS.items()
    for suit_spelling, suit in SUIT_SPELLINGS.items()
    for spelling in (rank_spelling + suit_spelling, suit_spelling + rank_spelling)
} | {HIDDEN: HIDDEN, "?": HIDDEN}

_SUIT_APART = re.compile(
    rf"(?<!\S)({'|'.join(_RANK_SPELLINGS)}) ([{''.join(SUIT_SPELLINGS)}])(?![^\s|])", re.IGNORECASE
)
_SEVERAL_HIDDEN = re.compile(r"\?\??[x×*]([1-9][0-9]?)", re.IGNORECASE)


def card_words(text: str) -> list[str]:
    """A line's words, with each `|` on its own, `10 ♥` as one word and `??x3` as three."""
    words = []
    for word in _SUIT_APART.sub(r"\1\2", text.replace("|", " | ")).split():
        several = _SEVERAL_HIDDEN.fullmatch(word)
        words += [HIDDEN] * int(several[1]) if several else [word]
    return words


def spelled_card(word: str) -> Card | None:
    # Upper-casing ß would give SS, and other letters surprise likewise: only ASCII is folded.
    return _CARDS.get("".join(letter.upper() if letter.isascii() else letter for letter in word))


def why_no_card(word: str) -> str:
    rank, suit = word[:-1].upper(), word[-1].upper()
    if rank in _RANK_SPELLINGS and suit in "?\ufffd":
        advice = "its suit is lost: save the file as UTF-8, or write suits as S, H, D and C"
    elif rank == "1" and suit in SUIT_SPELLINGS:
        advice = "write A for an ace and 10 or T for a ten"
    elif word.upper() in _RANK_SPELLINGS:
        advice = "it needs a suit: S, H, D or C"
    else:
        advice = "write rank then suit, like TH, 10h or 10♥"
    return f"{quoted(word)} is not a card; {advice}"
