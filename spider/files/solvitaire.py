"""The JSON of the solver Solvitaire, in which a lower-case suit marks a face-down card."""

import re
from collections.abc import Mapping
from itertools import takewhile
from typing import Final

from spider.errors import BadInput
from spider.files.lines import plain, quoted

TABLE: Final = "tableau piles"

# The runs on the foundations are worked out from the missing cards.
_FIELDS = {TABLE, "stock", "foundations"}
_NUMBERED_RANK = re.compile(r"1[1-3]?(?=[shdc]$)", re.IGNORECASE)
_RANK_LETTERS = {"1": "A", "11": "J", "12": "Q", "13": "K"}


def as_our_json(data: Mapping[str, object]) -> dict[str, object]:
    """The same position in our fields, with the stock still as it was listed."""
    for name in sorted(data.keys() - _FIELDS):
        if data[name]:
            raise BadInput(f"{quoted(name)} is not a part of a Spider deal in Solvitaire's form")
    piles = _piles(data[TABLE])
    if piles is None:
        raise BadInput(f"{TABLE!r} must be a list of ten lists of cards")
    down = [_face_down(pile) for pile in piles]
    for index, (pile, count) in enumerate(zip(piles, down, strict=True)):
        if pile and (count == len(pile) or any(map(_is_face_down, pile[count:]))):
            raise BadInput(
                f"column {index}: a lower-case suit marks a face-down card, so those come first "
                "and the top card's suit is in upper case"
            )
    stock = data.get("stock", [])
    return {
        "columns": [list(map(_lettered, pile)) for pile in piles],
        "down": down,
        "stock": list(map(_lettered, stock)) if isinstance(stock, list) else stock,
    }


def has_its_marks(data: object) -> bool:
    """Whether a position in our fields writes buried cards in lower case, and no top card."""
    piles = _piles(data.get("columns")) if isinstance(data, dict) else None
    if piles is None:
        return False
    return any(map(_face_down, piles)) and not any(_face_down(pile[-1:]) for pile in piles)


def _piles(value: object) -> list[list[object]] | None:
    is_table = isinstance(value, list) and all(isinstance(pile, list) for pile in value)
    return value if isinstance(value, list) and is_table else None


def _face_down(pile: list[object]) -> int:
    return len(list(takewhile(_is_face_down, pile)))


def _is_face_down(card: object) -> bool:
    return isinstance(card, str) and plain(card)[-1:].islower()


def _lettered(card: object) -> object:
    rank = _NUMBERED_RANK.match(card) if isinstance(card, str) else None
    return _RANK_LETTERS[rank[0]] + rank.string[-1] if rank else card
