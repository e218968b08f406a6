"""Shortens the work that a server does slowly on purpose, where no test is about its length."""

import importlib
import json
from functools import cache, wraps
from itertools import cycle, islice
from pathlib import Path


def apply():
    from django.contrib.auth.hashers import PBKDF2PasswordHasher

    from server.analysis.services import jobs
    from server.deals.models import STOCK, Shelf
    from server.hosting import due
    from server.puzzles import models
    from server.puzzles.services import pool

    PBKDF2PasswordHasher.iterations = 1000
    jobs.PAR_SECONDS, jobs.DAILY_PAR_SECONDS = 0.1, 0.2
    STOCK[Shelf.DAILY] = 1
    models.FIRST_STOCK = sum(pool.FIRST_BATCHES)
    importlib.reload(due)  # its query has the numbers of both stocks

    @wraps(pool.make)
    def make(suits, count, process=None):
        return list(islice(_endless_puzzles(suits), count))

    pool.make = make


@cache
def ready_puzzles():
    """The page's offline stock. A test's pool is filled with these, and needs no search."""
    from server.web.frontend import FRONTEND_DIR
    from spider import read_position
    from spider.puzzles import Puzzle

    def read(position, themes, line, goal, par, difficulty, **_):
        view = read_position(position, allow_hidden=True)
        return Puzzle(view, goal, par, tuple(themes), tuple(line), difficulty)

    lines = Path(FRONTEND_DIR, "static/puzzles/stock.jsonl").read_text().splitlines()
    return [read(**json.loads(line)) for line in lines]


@cache
def _endless_puzzles(suits):
    return cycle([each for each in ready_puzzles() if each.position.suits == suits])
