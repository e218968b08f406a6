"""From a file's bytes to its lines, however an editor saved them."""

import re
import sys
from pathlib import Path
from typing import Final

import chardet

from spider.errors import BadInput

MAX_BYTES: Final = 10_000_000
STANDARD_INPUT: Final = "-"

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# One Windows code page stands for all, since cards and moves are written alike in each.
_ENCODINGS = (*_UNICODE, "cp1252", "latin-1")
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
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES)
    if found["encoding"] is None:
        raise BadInput("this is not a text file; save it as plain text in UTF-8")
    text = data.decode(found["encoding"], errors="replace")
    return _LINE_END.sub("\n", text.replace("\ufeff", "").rstrip(_END_OF_FILE_MARK))
