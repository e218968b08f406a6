"""The JSON of the solver Solvitaire, in which a lower-case suit marks a face-down card."""

import re
from collections.abc import Mapping
from typing import Final

from spider.errors import BadInput
from spider.files.choices import FaceDown
from spider.files.face_down import face_down_count, has_lower_case_marks
from spider.files.lines import quoted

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
    piles = piles_in(data[TABLE])
    if piles is None:
        raise BadInput(f"{TABLE!r} must be a list of ten lists of cards")
    if any(card[-1:].islower() for pile in piles for card in pile) != has_lower_case_marks(piles):
        raise BadInput("a lower-case suit marks a face-down card, so those lie under the others")
    stock = data.get("stock", [])
    return {
        "columns": [list(map(_lettered, pile)) for pile in piles],
        "down": [face_down_count(pile, FaceDown.LOWER_CASE) for pile in piles],
        "stock": list(map(_lettered, stock)) if isinstance(stock, list) else stock,
    }


def piles_in(value: object) -> list[list[str]] | None:
    """The value, if it is a list of lists of strings."""
    is_table = isinstance(value, list) and all(
        isinstance(pile, list) and all(isinstance(card, str) for card in pile) for pile in value
    )
    return value if isinstance(value, list) and is_table else None


def _lettered(card: object) -> object:
    rank = _NUMBERED_RANK.match(card) if isinstance(card, str) else None
    return _RANK_LETTERS[rank[0]] + rank.string[-1] if rank else card
