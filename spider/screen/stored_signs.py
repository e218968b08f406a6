"""How a server keeps signs: each as a code with values, which is worded for whoever reads it.

Databases and backups of earlier releases have an English `message` instead.
"""

import re
from collections.abc import Mapping
from typing import Any, Final

from spider.screen.signs import Sign
from spider.screen.wording import Code

_ODDS = r"at most 1 time in (?P<odds>[\d,]+)\."
_IN_ENGLISH: Final[dict[Code, str]] = {
    "foresight": rf"The moves suited .* {_ODDS}",
    "record": rf"Over this player's .* {_ODDS}",
    "browser": rf"Another attempt .* {_ODDS}",
    "short": r"Without its idle moves the win took only (?P<moves>\d+)\. .*",
    "guided": r"The choices were .*",
    "solver": r"At (?P<tables>\d+) turned .* the solver's own\.",
    "player": r"At (?P<matched>\d+) of (?P<looked_at>\d+) turned .* \((?P<strength>.+)\) .*",
    "copied": r"At (?P<tables>\d+) turned .* in game (?P<game>\S+)\.",
    "fast_win": r"The win averaged (?P<ms>\d+) ms a move\.",
    "short_pauses": r"After a new card showed, .* (?P<ms>\d+) ms\.",
    "even_pauses": r"The (?P<pauses>\d+) pauses .*",
}
_NOT_NUMBERS: Final = ("strength", "game")


def stored(sign: Sign) -> dict[str, object]:
    return {"kind": sign.kind, "code": sign.code, "values": sign.values}


def message_of(kept: Mapping[str, Any]) -> str:
    """A `Sentence`, unless it was stored in English that is no sign's wording."""
    if "code" in kept:
        return Sign(kept["code"], kept["values"]).message
    english: str = kept["message"]
    for code, pattern in _IN_ENGLISH.items():
        if found := re.fullmatch(pattern, english):
            values = {
                name: text if name in _NOT_NUMBERS else int(text.replace(",", ""))
                for name, text in found.groupdict().items()
            }
            if (message := Sign(code, values).message) == english:
                return message
    return english
