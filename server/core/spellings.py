"""Forms of a name that are the same for names which look alike, or are searched for alike."""

import re
import unicodedata
from functools import cache
from typing import Final

from confusable_homoglyphs.utils import load

_INVISIBLE: Final = dict.fromkeys(map(ord, "\u200c\u200d\u200e"))
#: Accents, and the optional vowels of Hebrew and Arabic. Other scripts' marks are their spelling.
_ACCENTS: Final = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670]")
#: Unicode does not take these letters apart.
_STRUCK: Final = str.maketrans("øłđħ\N{LATIN SMALL LETTER DOTLESS I}", "oldhi")


def unaccented(name: str) -> str:
    """In lower case too."""
    apart = unicodedata.normalize("NFKD", unicodedata.normalize("NFKC", name).casefold())
    bare = _ACCENTS.sub("", apart.translate(_INVISIBLE)).translate(_STRUCK)
    return unicodedata.normalize("NFC", bare)


def shapes(name: str) -> tuple[str, str]:
    """How it looks as it is written, and in lower case. Capital I is like l, but i is not."""
    return shape(name), shape(_in_latin(name).casefold())


def shape(text: str) -> str:
    """The skeleton of Unicode's report 39, without letter case."""
    return _skeleton(_skeleton(text).casefold()).casefold()


def _skeleton(text: str) -> str:
    apart = unicodedata.normalize("NFKD", text.translate(_INVISIBLE))
    return unicodedata.normalize("NFD", apart.translate(_prototypes()))


def _in_latin(text: str) -> str:
    """A Cyrillic capital may pass for a Latin one, although their small letters differ."""
    return "".join(each if each.isascii() else _skeleton(each) for each in text)


@cache
def _prototypes() -> dict[int, str]:
    """The library lists each pair both ways, so a prototype is the side with more partners."""
    partners = {
        text.translate(_INVISIBLE): [each["c"].translate(_INVISIBLE) for each in alike]
        for text, alike in load("confusables.json").items()
    }

    def rank(text: str) -> tuple[int, int, str]:
        return -len(partners.get(text, ())), -len(text), text

    return {
        ord(text): min(text, *alike, key=rank) for text, alike in partners.items() if len(text) == 1
    }
