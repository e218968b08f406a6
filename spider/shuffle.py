"""The shuffle. It is frozen: every published result depends on these exact steps."""

import hashlib
import re
import secrets
import struct
from collections.abc import Iterator
from itertools import count
from typing import Final

from spider.cards import COLUMNS, Card, deck
from spider.errors import BadInput
from spider.position import Position

MAX_NUMBER: Final = 2**31 - 1
_LAID_OUT = 54
_WORD_RANGE = 2**32
_SECRET = re.compile(r"[0-9a-fA-F]{64}")


def deal(suits: int, seed: int | str) -> Position:
    """The first position of an open deal (by number) or a sealed one (by secret)."""
    cards = shuffled(suits, seed)
    columns = tuple(tuple(cards[column:_LAID_OUT:COLUMNS]) for column in range(COLUMNS))
    down = tuple(len(column) - 1 for column in columns)
    return Position(suits, columns, down, tuple(cards[_LAID_OUT:]))


def shuffled(suits: int, seed: int | str) -> list[Card]:
    """The deck in dealing order: Fisher-Yates, driven by SHA-256, with no modulo bias."""
    cards = deck(suits)
    words = _words(f"spider-v1:{suits}:{_seed_text(seed)}")
    for last in range(len(cards) - 1, 0, -1):
        choices = last + 1
        word = next(words)
        while word >= _WORD_RANGE - _WORD_RANGE % choices:
            word = next(words)
        other = word % choices
        cards[last], cards[other] = cards[other], cards[last]
    return cards


def new_secret() -> str:
    """The seed of a new sealed deal."""
    return secrets.token_hex(32)


def random_number() -> int:
    """The seed of a random open deal."""
    return secrets.randbelow(MAX_NUMBER) + 1


def commitment(suits: int, secret: str) -> str:
    """What is published of a sealed deal before play, so that its secret can be checked after."""
    return hashlib.sha256(f"spider-commit-v1:{suits}:{_seed_text(secret)}".encode()).hexdigest()


def _seed_text(seed: int | str) -> str:
    if isinstance(seed, str):
        if not _SECRET.fullmatch(seed):
            raise BadInput("a secret is 64 hex digits")
        return seed.lower()
    if type(seed) is not int or not 1 <= seed <= MAX_NUMBER:
        raise BadInput(f"a deal number is a whole number from 1 to {MAX_NUMBER}")
    return str(seed)


def _words(key: str) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(">8I", hashlib.sha256(f"{key}:{block}".encode()).digest())
