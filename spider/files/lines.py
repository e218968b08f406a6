"""Takes what editors, spreadsheets and chat programs add off the lines that people type."""

import io
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from spider.errors import BadInput
from spider.words import say

_QUOTED_LENGTH = 40
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,40}m")
_COMMENT = re.compile(r"#|//")
_DECORATION = re.compile(r"(?:```|~~~)\w*|[-=_*]{3,}|sep=", re.IGNORECASE)

_SEPARATORS = ",;\u3001"
_QUOTES = "\"'\u2018\u2019\u201c\u201d"
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_BARS = "\u00a6\u2502"
# Zero-width characters, direction marks, and the selectors that make a suit an emoji.
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f"
_PLAIN = str.maketrans(
    dict.fromkeys(_SEPARATORS, ",")
    | dict.fromkeys(_QUOTES, " ")
    | dict.fromkeys(_DASHES, "-")
    | dict.fromkeys(_BARS, "|")
    | dict.fromkeys(_INVISIBLE, "")
)


class TextRow(NamedTuple):
    """`number` counts from 1; `text` is words with one space between them."""

    number: int
    text: str

    def fault(self, cause: str) -> BadInput:
        return BadInput(on_line(self.number, cause))


def on_line(number: int, cause: str) -> str:
    return say("line %(line)s: %(fault)s", line=number, fault=cause)


def typed_lines(text: str) -> Iterator[TextRow]:
    """The lines that say something: no comments, blank lines, rules or code fences."""
    for number, line in enumerate(io.StringIO(text), 1):
        if line.isspace():
            continue
        words = plain(uncommented(line))
        if words and not _DECORATION.fullmatch(words):
            yield TextRow(number, words)


def uncommented(line: str) -> str:
    return _COMMENT.split(line, maxsplit=1)[0]


def plain(text: str) -> str:
    """Text with look-alike characters made ASCII, and every separator made one space."""
    return " ".join(as_spaced(text).replace(",", " ").split())


def as_spaced(text: str) -> str:
    """Text with look-alike characters made ASCII and separators made commas, each in its place."""
    text = _COLOUR_CODE.sub("", text)
    if not text.isascii():
        # One at a time, since normalising a long string of accents takes quadratic time.
        text = "".join(unicodedata.normalize("NFKC", letter) for letter in text)
    return text.translate(_PLAIN)


def quoted(text: str) -> str:
    """A piece of a file, short and harmless enough for a message."""
    return repr(text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "...")
