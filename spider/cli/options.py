"""The options that several commands share, and the deals that they name."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, NamedTuple

import typer

from spider import files
from spider.cards import SUIT_COUNTS
from spider.cli.output import note
from spider.errors import BadInput
from spider.files.text import STANDARD_INPUT
from spider.position import Position
from spider.shuffle import MAX_NUMBER, deal

LOCAL_SERVER = "http://127.0.0.1:8000"

_PANEL = "Which deal"
_FILE_PANEL = "How to read a file"
_MOST_JOBS = 256
_MOST_SECONDS = 1_000_000
_NUMBERS = re.compile(r"([0-9]{1,10})(?:\.\.([0-9]{1,10}))?")


class Strength(StrEnum):
    """`spider.player.STRENGTHS`, which cannot be imported without loading the compiler."""

    BEGINNER = "beginner"
    CLUB = "club"
    EXPERT = "expert"


Suits = Annotated[
    int | None, typer.Option("--suits", metavar="S", help="1, 2 or 4.", rich_help_panel=_PANEL)
]
Number = Annotated[
    str | None,
    typer.Option("--number", metavar="N", help="An open deal's number.", rich_help_panel=_PANEL),
]
Numbers = Annotated[
    str | None,
    typer.Option(
        "--number",
        metavar="N|A..B",
        help="An open deal's number, or a range.",
        rich_help_panel=_PANEL,
    ),
]
Secret = Annotated[
    str | None,
    typer.Option(
        "--secret", metavar="HEX", help="The secret of a closed contest.", rich_help_panel=_PANEL
    ),
]
PositionFile = Annotated[
    str | None,
    typer.Option(
        "--position",
        metavar="FILE",
        help="A position in JSON or plain text; - is standard input.",
        rich_help_panel=_PANEL,
    ),
]
Lines = Annotated[
    files.Lines | None,
    typer.Option("--lines", help="What each line of the position is.", rich_help_panel=_FILE_PANEL),
]
StockOrder = Annotated[
    files.StockOrder | None,
    typer.Option(
        "--stock-order",
        help="Where the position's stock is dealt from.",
        rich_help_panel=_FILE_PANEL,
    ),
]
FaceDown = Annotated[
    files.FaceDown | None,
    typer.Option(
        "--face-down",
        help="Which cards are face down in a column with no mark.",
        rich_help_panel=_FILE_PANEL,
    ),
]
Fields = Annotated[
    files.Fields | None,
    typer.Option("--fields", help="What a move's three numbers are.", rich_help_panel=_FILE_PANEL),
]
TitleLines = Annotated[
    int | None,
    typer.Option(
        "--title-lines",
        min=0,
        metavar="N",
        help="How many lines to pass over at the top of the moves.",
        rich_help_panel=_FILE_PANEL,
    ),
]
FirstColumn = Annotated[
    int | None,
    typer.Option(
        "--first-column",
        min=0,
        max=1,
        metavar="0|1",
        help="The number that the moves give the leftmost column.",
        rich_help_panel=_FILE_PANEL,
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Jobs = Annotated[
    int, typer.Option(min=1, max=_MOST_JOBS, help="How many deals to work on at once.")
]
Url = Annotated[str, typer.Option("--url", metavar="URL", envvar="SPIDER_URL", help="The server.")]
EngineTimeout = Annotated[
    float, typer.Option(metavar="SECONDS", help="How long an engine may take over one answer.")
]
PlayerStrength = Annotated[Strength, typer.Option(help="How well the built-in player plays.")]


class NamedDeal(NamedTuple):
    name: str
    position: Position


@dataclass(frozen=True)
class NumberedDeals:
    """Shuffled as they are needed, since a range may be huge."""

    suits: int
    numbers: range

    def __len__(self) -> int:
        return len(self.numbers)

    def __iter__(self) -> Iterator[NamedDeal]:
        return (NamedDeal(f"Deal {number}", deal(self.suits, number)) for number in self.numbers)


def named_deals(
    suits: int | None,
    number: str | None,
    secret: str | None,
    file: str | None,
    lines: files.Lines | None = None,
    stock_order: files.StockOrder | None = None,
    face_down: files.FaceDown | None = None,
    *,
    allow_hidden: bool = False,
    fits: Callable[[Position], bool] | None = None,
) -> NumberedDeals | list[NamedDeal]:
    """The deals that the options name: at least one. Raises `BadInput`.

    `lines`, `stock_order`, `face_down` and `fits` are those of `spider.files.Choices`.
    """
    if [number, secret, file].count(None) != 2:
        raise BadInput(
            "name the deal in one way: --suits S --number N, --suits S --secret HEX "
            "or --position FILE"
        )
    check_suits(suits)
    if file is not None:
        with blaming(file):
            text = files.read_text(file)
            choices = files.Choices(lines, stock_order, note, fits, face_down)
            positions = files.parse_positions(
                text, allow_hidden=allow_hidden, suits=suits, choices=choices
            )
        return [NamedDeal(f"Position {n}", position) for n, position in enumerate(positions, 1)]
    if lines or stock_order or face_down:
        raise BadInput("--lines, --stock-order and --face-down say how to read a --position FILE")
    if suits is None:
        raise BadInput("say how many suits the deal has: --suits 1, 2 or 4")
    if secret is not None:
        return [NamedDeal("Sealed deal", deal(suits, secret))]
    return NumberedDeals(suits, number_range(number or ""))


def only(deals: NumberedDeals | list[NamedDeal]) -> Position:
    if len(deals) != 1:
        raise BadInput(f"this command takes one deal, not {len(deals):,}")
    return next(iter(deals)).position


def check_suits(suits: int | None, option: str = "--suits") -> None:
    if suits is not None and suits not in SUIT_COUNTS:
        raise BadInput(f"{option} takes a suit count: 1, 2 or 4")


def number_range(text: str) -> range:
    match = _NUMBERS.fullmatch(text.strip())
    first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
    if not 1 <= first <= last <= MAX_NUMBER:
        raise BadInput(
            f"--number is a whole number from 1 to {MAX_NUMBER}, or a rising range such as 1..100"
        )
    return range(first, last + 1)


def check_seconds(option: str, seconds: float) -> None:
    if not 0 < seconds <= _MOST_SECONDS:
        raise BadInput(f"{option} must be more than 0 and at most {_MOST_SECONDS:,} seconds")


@contextmanager
def blaming(file: str) -> Iterator[None]:
    """Put a file's name in front of what is wrong with it."""
    try:
        yield
    except BadInput as error:
        name = "standard input" if file == STANDARD_INPUT else file
        raise BadInput(f"{name}: {error}") from error
