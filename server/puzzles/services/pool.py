"""Makes the pool's puzzles and the daily ones, from deals that nobody else ever plays."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from typing import Final

from django.utils import timezone

from server import searches
from server.core.database import writing
from server.core.ratings import FIRST_SIGMA, first_belief
from server.puzzles import models
from server.puzzles.models import Puzzle, Shortage
from server.puzzles.selectors import pool
from server.searches import puzzles as work
from server.searches.process import SearchProcess
from spider import puzzles
from spider.cards import SUIT_COUNTS

#: The first ratings of puzzles whose difficulty is 0 and 1.
EASIEST_POINTS: Final = 1000
HARDEST_POINTS: Final = 2400
#: The search has measured a new puzzle, so it is less of a stranger than a new player.
PUZZLE_SIGMA: Final = FIRST_SIGMA / 2
#: Made in one sweep, which the searches for par wait for. Fewer would all be from openings.
BATCH: Final = 10
#: What an empty pool gets of each suit count from a process of its own: a few as soon as can be.
FIRST_BATCHES: Final = (3, 7, 10)
DAILY_SUITS: Final = 2
#: The daily puzzle is the one of middling difficulty among this many.
DAILY_CANDIDATES: Final = 7


def stock() -> None:
    """One short step: a daily puzzle that is lacking, or else a batch for the barest suit count."""
    if not pool().exists():
        _begin()
    elif day := _day_lacking():
        _make_daily(day)
    elif suits := _barest():
        _add(suits, BATCH)


def row_of(found: puzzles.Puzzle, **fields: object) -> Puzzle:
    points = round(EASIEST_POINTS + found.difficulty * (HARDEST_POINTS - EASIEST_POINTS))
    return Puzzle(
        suits=found.position.suits,
        position=found.position.view().to_json(),
        goal=found.goal,
        line=" ".join(map(str, found.line)),
        themes=f" {' '.join(found.themes)} ",
        **first_belief(points, PUZZLE_SIGMA),
        **fields,
    )


def make(suits: int, count: int, process: SearchProcess | None = None) -> list[puzzles.Puzzle]:
    """With a seed that could be guessed, `spider puzzles` would print the answers."""
    run = process.run if process else searches.run
    return run(work.fresh, suits, secrets.randbits(128), count)


def _begin() -> None:
    """A new install's usual process is busy compiling, and compiles one search at a time."""
    with _own_process() as process:
        for count in FIRST_BATCHES:
            for suits in SUIT_COUNTS:
                _add(suits, count, process)
            if day := _day_lacking():
                _make_daily(day, process)


@contextmanager
def _own_process() -> Iterator[SearchProcess]:
    process = SearchProcess()
    try:
        yield process
    finally:
        process.stop()


def _add(suits: int, count: int, process: SearchProcess | None = None) -> None:
    rows = [row_of(found) for found in make(suits, count, process)]
    with writing():
        Puzzle.objects.bulk_create(rows)


def _barest() -> int | None:
    held = {suits: pool(suits).count() for suits in SUIT_COUNTS}
    wanted = dict.fromkeys(SUIT_COUNTS, models.FIRST_STOCK)
    for shortage in Shortage.objects.all():
        if shortage.wanted > held[shortage.suits]:
            wanted[shortage.suits] = shortage.wanted
        else:
            with writing():
                Shortage.objects.filter(suits=shortage.suits, wanted=shortage.wanted).delete()
    lacking = {suits: wanted[suits] - held[suits] for suits in SUIT_COUNTS}
    barest = max(lacking, key=lacking.__getitem__)
    return barest if lacking[barest] > 0 else None


def _day_lacking() -> date | None:
    """Tomorrow's is made ahead, so that it is there at midnight."""
    days = [timezone.localdate() + timedelta(days=ahead) for ahead in (0, 1)]
    return next((day for day in days if not Puzzle.objects.filter(date=day).exists()), None)


def _make_daily(day: date, process: SearchProcess | None = None) -> None:
    found = sorted(make(DAILY_SUITS, DAILY_CANDIDATES, process), key=lambda each: each.difficulty)
    with writing():
        Puzzle.objects.bulk_create(
            [row_of(found[len(found) // 2], date=day)], ignore_conflicts=True
        )
