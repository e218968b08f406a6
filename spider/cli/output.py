"""What the commands print, and how they end."""

import json
import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import TYPE_CHECKING, TextIO

from spider.cards import SUIT_SYMBOLS

if TYPE_CHECKING:
    from rich.console import RenderableType

_SUIT_LETTERS = str.maketrans({symbol: suit for suit, symbol in SUIT_SYMBOLS.items()})


class ExitStatus(IntEnum):
    FAILED = 1
    BAD_INPUT = 2
    INTERRUPTED = 130
    CLOSED_PIPE = 141


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def print_line(text: str) -> None:
    """Print a result for people."""
    print(printable(text, sys.stdout), flush=True)


def note(text: str) -> None:
    """Tell the user what is going on, apart from the results."""
    print(printable(text, sys.stderr), file=sys.stderr, flush=True)


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


def note_waits() -> None:
    """Show what the client and the bot kit log: why they wait, and for how long."""
    logger = logging.getLogger("spider")
    logger.setLevel(logging.INFO)
    logger.handlers = [_Notes()]


def printable(text: str, stream: TextIO) -> str:
    """Text that the stream can show, and that cannot drive a terminal whoever wrote it."""
    try:
        "".join(SUIT_SYMBOLS.values()).encode(stream.encoding or "utf-8")
    except UnicodeEncodeError:
        text = text.translate(_SUIT_LETTERS)
    return "".join(letter if letter.isprintable() or letter == "\n" else "?" for letter in text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def show(drawing: "RenderableType", *, wrap: bool = True) -> None:
    """Print what rich lays out, in colour on a terminal."""
    from rich.console import Console

    console = Console(highlight=False, markup=False, emoji=False)
    with console.capture() as capture:
        console.print(drawing, soft_wrap=not wrap)
    print(capture.get(), end="", flush=True)


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[], None]]:
    """A bar on a terminal's standard error. Call what it yields after each of `total` steps."""
    if total < 2 or not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as progress:
        task = progress.add_task(label, total=total)
        yield lambda: progress.advance(task)
