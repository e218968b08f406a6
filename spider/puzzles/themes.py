"""The ideas that a puzzle can turn on, and the rules that find them in its line."""

from collections.abc import Sequence
from typing import Final

from spider.lines import carried, positions_along
from spider.notation import Shift
from spider.position import Position

#: The codes are stored, so they never change. The last three are also kinds of the coach's lessons.
THEMES: Final = (
    # Put cards somewhere for a while, and move them on later.
    "parking",
    # Take apart a run that is already in suit.
    "splitting",
    # Fill an empty column, clear it, and fill it again.
    "column_twice",
    # Empty a column on the way, to have the use of it.
    "making_room",
    # Build in suit, so that the cards can then move together.
    "off_suit",
    # Dig out a card in another column, because it is needed to build on.
    "buried_card",
    # Keep an empty column for later, since filling it at once costs moves.
    "filled_column",
)


def themes_of(view: Position, line: Sequence[Shift]) -> tuple[str, ...]:
    steps = list(zip(positions_along(view, line), line, strict=False))
    heads = [carried(*step)[0] for step in steps]
    found = {
        "parking": len(set(heads)) < len(heads),
        "splitting": any(shift.count != at.run_length(shift.source) for at, shift in steps),
    }
    return tuple(theme for theme in THEMES if found.get(theme))
