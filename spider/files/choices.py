"""What a file may leave open, and the options that settle it."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum

from spider.errors import BadInput
from spider.position import Position

log = logging.getLogger(__name__)


class Ambiguous(BadInput):
    """A file with more than one reading. The message says how to settle it.

    Any of `answers` settles it, or leads to the next doubt. With none, the file must be changed.
    """

    def __init__(self, message: str, answers: Iterable[StrEnum] = ()) -> None:
        super().__init__(message)
        self.answers = tuple(answers)


class Lines(StrEnum):
    """What the cards that follow each other in a file make up on the table."""

    COLUMNS = "columns"
    ROWS = "rows"
    #: Rows in which no gap comes before a card.
    FLUSH_ROWS = "flush-rows"


class FaceDown(StrEnum):
    """Which cards are face down in a column that has no mark."""

    NONE = "none"
    LOWER_CASE = "lower-case"
    ALL_BUT_TOP = "all-but-top"


class Fields(StrEnum):
    """What a move's three numbers are. A `number` is no count of cards."""

    COUNT_LAST = "from,to,count"
    COUNT_FIRST = "count,from,to"
    NUMBER_FIRST = "number,from,to"
    NUMBER_LAST = "from,to,number"


class StockOrder(StrEnum):
    """Which of the stock's cards, as they are listed, is dealt first, to the leftmost column."""

    FRONT = "front"
    END = "end"
    #: The last ten are dealt first, and each ten is read from left to right.
    END_BY_TENS = "end-by-tens"


@dataclass(frozen=True)
class Choices:
    """If `fits` accepts just one reading of a list of cards, it is taken and `note` is told."""

    lines: Lines | None = None
    stock_order: StockOrder | None = None
    note: Callable[[str], None] = log.warning
    fits: Callable[[Position], bool] | None = None
    face_down: FaceDown | None = None
