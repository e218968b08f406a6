"""From a file's bytes to its lines, however an editor saved them."""

import codecs
import re
import sys
from pathlib import Path
from typing import Final

from spider.errors import BadInput

MAX_BYTES: Final = 10_000_000
STANDARD_INPUT: Final = "-"

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE_END = re.compile("\r{0,2}\n|[\r\x85\u2028\u2029]")
_END_OF_FILE_MARK = "\x1a"


def read_text(path: str) -> str:
    """The text of a file, or of standard input for `-`. Raises `BadInput`."""
    try:
        if path == STANDARD_INPUT:
            if sys.stdin is None:
                raise BadInput("it is closed")
            return decode(sys.stdin.buffer.read(MAX_BYTES + 1))
        with Path(path).open("rb") as file:
            return decode(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror or error}") from error


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or a one-byte Windows encoding, with `\\n` line ends."""
    if len(data) > MAX_BYTES:
        raise BadInput(f"the file is over {MAX_BYTES // 1_000_000} MB")
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise BadInput(f"the file is cut short or is not {encoding.upper()} text") from error
        # Cards and moves are ASCII in every such encoding, so only a title or comment can suffer.
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise BadInput("this is not a text file; save it as plain text")
    return _LINE_END.sub("\n", text.replace("\ufeff", "").rstrip(_END_OF_FILE_MARK))


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 with no mark: nearly every other byte of mostly ASCII text is zero.
    for high_bytes, encoding in ((data[1::2], "utf-16-le"), (data[::2], "utf-16-be")):
        if high_bytes.count(0) * 3 > len(high_bytes):
            return encoding
    return "utf-8"
