"""Moves and how they are written: `3-7x2`, `D` and `U`."""

import re
from dataclasses import dataclass
from enum import Enum
from typing import Final, TypeAlias

from spider.errors import BadNotation


@dataclass(frozen=True, slots=True)
class Shift:
    """Cards going from one column to another. Without a `count`, the rules work it out."""

    source: int
    target: int
    count: int | None = None

    def __str__(self) -> str:
        columns = f"{self.source}-{self.target}"
        return columns if self.count is None else f"{columns}x{self.count}"


class Action(Enum):
    """The moves that name no column."""

    DEAL = "D"
    UNDO = "U"

    def __str__(self) -> str:
        return self.value


Move: TypeAlias = Shift | Action
DEAL: Final = Action.DEAL
UNDO: Final = Action.UNDO

_SHIFT = re.compile(r"([0-9])-([0-9])(?:[xX]([1-9]|1[0-3]))?")
_ACTIONS = {"D": DEAL, "d": DEAL, "U": UNDO, "u": UNDO}


def parse_move(move: Move | str) -> Move:
    """Read a move in either letter case. Raises `BadNotation`.

    A `Move` is checked like its text, so columns and counts are always in range afterwards.
    """
    text = str(move)
    if action := _ACTIONS.get(text):
        return action
    match = _SHIFT.fullmatch(text)
    if match is None:
        raise BadNotation()
    source, target, count = match.groups()
    return Shift(int(source), int(target), int(count) if count else None)
