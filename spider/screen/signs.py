"""What a screen can find."""

from dataclasses import dataclass, field
from math import floor
from typing import Final, Literal, TypeAlias

from spider.screen.wording import Code, sentence
from spider.words import Sentence

Kind: TypeAlias = Literal["foresight", "short", "engine", "record", "copied", "pace", "browser"]

#: Two lines that share this many tables, at their turned cards and deals, are not independent.
SHARED_TABLES: Final = 25

_LARGEST_WRITTEN_OUT = 9
_KINDS: Final[dict[Code, Kind]] = {
    "foresight": "foresight",
    "record": "record",
    "browser": "browser",
    "short": "short",
    "guided": "engine",
    "solver": "engine",
    "player": "engine",
    "copied": "copied",
    "fast_win": "pace",
    "short_pauses": "pace",
    "even_pauses": "pace",
}


@dataclass(frozen=True, slots=True)
class Sign:
    code: Code
    values: dict[str, int | str] = field(default_factory=dict, hash=False)

    @property
    def kind(self) -> Kind:
        return _KINDS[self.code]

    @property
    def message(self) -> Sentence:
        return sentence(self.code, self.values)


@dataclass(frozen=True, slots=True)
class Screening:
    """`foresight` is the base-10 logarithm of the odds that the player knew hidden cards."""

    foresight: float
    signs: tuple[Sign, ...]

    @property
    def suspect(self) -> bool:
        return bool(self.signs)

    def to_json(self) -> dict[str, object]:
        signs = [{"kind": sign.kind, "message": sign.message} for sign in self.signs]
        return {"suspect": self.suspect, "foresight": round(self.foresight, 3), "signs": signs}


def one_in(foresight: float) -> int:
    """The bound that this much foresight gives, rounded in the player's favour."""
    return int(10 ** min(floor(foresight), _LARGEST_WRITTEN_OUT))
