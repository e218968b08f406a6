"""The engine protocol: a view in as a JSON line, a line of moves or `resign` out."""

import json
import sys
from collections.abc import Callable, Sequence
from typing import Final

from spider.errors import BadInput
from spider.notation import Move
from spider.position import Position
from spider.reading import read_position

RESIGN: Final = "resign"


def serve(bot: Callable[[Position], Sequence[Move]]) -> None:
    """Answer every view on standard input, until it ends. Raises `BadInput`."""
    for number, line in enumerate(sys.stdin.buffer, 1):
        if not line.strip():
            continue
        try:
            view = read_position(json.loads(line), allow_hidden=True).view()
        except (ValueError, RecursionError) as error:
            raise BadInput(f"line {number}: {error}") from error
        print(" ".join(map(str, bot(view))) or RESIGN, flush=True)
