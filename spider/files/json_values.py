"""Reads the JSON values in a file: one, or one after another, each with its line."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from spider.errors import BadInput
from spider.files.lines import quoted

# An object, or a list of objects or strings, at the start of a line. A title may come before it.
# A `[]` with more on its line is a face-down card.
_OPENING = re.compile(r"""^[ \t]*+(?:\{|\[\s*+(?:[{"]|\][ \t]*+$))""", re.MULTILINE)
_COMMENT_OR_FENCE = re.compile(r"^[ \t]*+(?:#|//|```|~~~).*", re.MULTILINE)
_VALUE = re.compile(r"\S")


def json_start(text: str) -> int | None:
    """Where the JSON in a file begins, or None if it holds none."""
    opening = _OPENING.search(text)
    return opening.start() if opening else None


def json_values(text: str, start: int) -> Iterator[tuple[int, object]]:
    """Each value from `start` on, after the number of its first line. Raises `BadInput`."""
    text = "\n" * text.count("\n", 0, start) + _COMMENT_OR_FENCE.sub("", text[start:])
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    line, counted, end = 1, 0, 0
    while found := _VALUE.search(text, end):
        begin = found.start()
        line, counted = line + text.count("\n", counted, begin), begin
        try:
            value, end = decoder.raw_decode(text, begin)
        except json.JSONDecodeError as error:
            cause = f"broken JSON at character {error.colno}: {error.msg.removesuffix(' at')}"
            raise BadInput(f"line {error.lineno}: {cause}") from error
        except BadInput as error:
            raise BadInput(f"line {line}: {error}") from error
        except (ValueError, RecursionError) as error:
            raise BadInput(f"line {line}: the JSON has a huge number or nests too deep") from error
        yield line, value


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = {key.lower(): value for key, value in pairs}
    if len(fields) < len(pairs):
        [(key, _)] = Counter(key.lower() for key, _ in pairs).most_common(1)
        raise BadInput(f"{quoted(key)} is given twice")
    return fields
