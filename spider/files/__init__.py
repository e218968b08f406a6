"""Position and move files. A file is used only if it has one legal reading."""

from spider.files.choices import Ambiguous, Choices, FaceDown, Fields, Lines, StockOrder
from spider.files.plain_position import format_position
from spider.files.positions import parse_positions
from spider.files.replaying import replay_moves
from spider.files.spelling import spelled_length
from spider.files.text import MAX_BYTES, decode, read_text

__all__ = [
    "MAX_BYTES",
    "Ambiguous",
    "Choices",
    "FaceDown",
    "Fields",
    "Lines",
    "StockOrder",
    "decode",
    "format_position",
    "parse_positions",
    "read_text",
    "replay_moves",
    "spelled_length",
]
