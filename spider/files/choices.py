"""What a position file may leave open, and how its reader settles it."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from spider.position import Position

log = logging.getLogger(__name__)


class Lines(StrEnum):
    """What the cards that follow each other in a file make up on the table."""

    COLUMNS = "columns"
    ROWS = "rows"


class StockOrder(StrEnum):
    """Which of the stock's cards, as they are listed, is dealt first, to the leftmost column."""

    FRONT = "front"
    END = "end"
    #: The last ten are dealt first, and each ten is read from left to right.
    END_BY_TENS = "end-by-tens"


@dataclass(frozen=True)
class Choices:
    """`note` is told how a file was read wherever another reading was possible.

    If the stock's order is open and `fits` accepts just one of the positions that it could give,
    that one is taken.
    """

    lines: Lines | None = None
    stock_order: StockOrder | None = None
    note: Callable[[str], None] = log.warning
    fits: Callable[[Position], bool] | None = None
