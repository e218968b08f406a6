"""Tells the title of a move file from its first moves, in whatever spelling those are."""

import re
from difflib import get_close_matches

_TITLE_WORD = re.compile(r"[a-z]{3}|[^\W\x00-\x7f]", re.IGNORECASE)
# A move or a slip for one, such as the 07-Mar that a spreadsheet makes of 3-7.
_LIKE_OURS = re.compile(r"(?<!\S)(?:[0-9]{1,2}-(?!suit)[^\s-]*|d|u)(?!\S)", re.IGNORECASE)
_NUMBER_WORD = "zero|one|two|three|four|five|six|seven|eight|nine|ten"
_NUMBER = rf"(?:[0-9]++|{_NUMBER_WORD})"
_COUNTED = (
    "deal|game|number|no|nr|seed|suits?|try|attempt|round|level|part|day|week|version|solution"
    "|windows"
)
_UNITS = r"suits?|moves|undos?|deals|decks|runs|wins|min\w*|sec\w*|[ap]m|st|nd|rd|th"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
#: The numbers in titles: `4 suits`, `deal 7`, `game 3 of 5`, a date, a time or a file name.
_TITLE_NUMBERS = re.compile(
    rf"\b(?:{_NUMBER}[- ]?(?:{_UNITS}|{_MONTH})"
    rf"|(?:{_COUNTED}|{_MONTH})[.:=]? ?{_NUMBER}(?: of {_NUMBER})?"
    r"|[0-9]++(?:[-./:][0-9]++){2,}|[0-9]++[.:][0-9]{2}|v[0-9.]++|\w++\.(?:txt|csv|log))\b",
    re.IGNORECASE,
)
#: A column, a count or a card.
_OPERAND = re.compile(
    rf"(?<![0-9])(?:10|0?[0-9])(?![0-9])|\b(?:{_NUMBER_WORD}|ace|jack|queen|king|empty)\b"
    r"|\b(?-i:[ATJQK][SHDC]|[TJQK][shdc])\b|[atjqk][♠♥♦♣]|\b(?:from|to|onto|column|pile) [b-hj]\b",
    re.IGNORECASE,
)
_ORDINAL = r"(?:first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th|[0-9]{1,2}(?:st|nd|rd|th))"
#: Titles have ordinals and lone letters too, so these name columns only as a pair.
_PAIR_OF_COLUMNS = re.compile(
    rf"\b{_ORDINAL}(?: column| pile)? (?:to|onto|into|-?>|→) (?:the )?{_ORDINAL}\b"
    r"|(?<!\S)(?:[a-j] \S++ [b-hj]|[b-hj] \S++ [ai])\.?$",
    re.IGNORECASE,
)
_LIKE_A_DEAL = re.compile(
    r"(?:dealt?|draw|click|tap|hit|new|next)(?:\b.{0,20}\b|_)(?:stock|cards|row)\b"
    r"|(?:deal|draw)(?:!| twice| [x×] ?[0-9]| \w++ times)$|stock$",
    re.IGNORECASE,
)
_VERB = re.compile(r"(?:moved?|mv|put|drag|place|shift)\b(?! list)", re.IGNORECASE)


def could_be_title(text: str) -> bool:
    """A line that names two columns or cards, or tells one to be moved, is no title."""
    operands = len(_OPERAND.findall(_TITLE_NUMBERS.sub("", text))) + bool(_VERB.match(text))
    return (
        bool(_TITLE_WORD.search(text))
        and operands < 2
        and not _LIKE_OURS.search(text)
        and not _PAIR_OF_COLUMNS.search(text)
        and not _LIKE_A_DEAL.match(text)
        and not (text.isalpha() and get_close_matches(text.lower(), ("deal", "undo"), cutoff=0.7))
    )
