"""What a screen can find, and how it says so. No message names a card or a move."""

from dataclasses import asdict, dataclass
from math import floor
from typing import Final, Literal, TypeAlias

Kind: TypeAlias = Literal["foresight", "short", "engine", "record", "copied", "pace", "browser"]

#: Two lines that share this many tables, at their turned cards and deals, are not independent.
SHARED_TABLES: Final = 25

_LARGEST_WRITTEN_OUT = 9


@dataclass(frozen=True, slots=True)
class Sign:
    kind: Kind
    message: str


@dataclass(frozen=True, slots=True)
class Screening:
    """`foresight` is the base-10 logarithm of the odds that the player knew hidden cards."""

    foresight: float
    signs: tuple[Sign, ...]

    @property
    def suspect(self) -> bool:
        return bool(self.signs)

    def to_json(self) -> dict[str, object]:
        signs = [asdict(sign) for sign in self.signs]
        return {"suspect": self.suspect, "foresight": round(self.foresight, 3), "signs": signs}


def one_in(foresight: float) -> str:
    """The bound that this much foresight gives, rounded in the player's favour."""
    return f"at most 1 time in {10 ** min(floor(foresight), _LARGEST_WRITTEN_OUT):,}"
