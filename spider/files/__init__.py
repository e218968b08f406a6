"""Position and move files, as programs write them and as people type them."""

from spider.files.choices import Choices, Lines, StockOrder
from spider.files.moves import MoveFile, WrittenMove, parse_moves
from spider.files.plain_position import format_position
from spider.files.positions import parse_positions
from spider.files.replaying import replay_moves
from spider.files.text import MAX_BYTES, decode, read_text

__all__ = [
    "MAX_BYTES",
    "Choices",
    "Lines",
    "MoveFile",
    "StockOrder",
    "WrittenMove",
    "decode",
    "format_position",
    "parse_moves",
    "parse_positions",
    "read_text",
    "replay_moves",
]
