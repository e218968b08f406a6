"""What the single and the batched environment agree on: deals, rewards and an episode's length."""

from collections.abc import Mapping
from typing import Any, Final

import numpy as np

from spider.cards import deck
from spider.errors import BadInput
from spider.shuffle import MAX_NUMBER

MAX_STEPS: Final = 1000
RUN_REWARD: Final = 1.0
ILLEGAL_REWARD: Final = -0.01
METADATA: Final = {"render_modes": ["ansi"], "render_fps": 4}


def check_settings(suits: int, render_mode: str | None) -> None:
    deck(suits)
    if render_mode not in (None, "ansi"):
        raise BadInput("render_mode must be None or 'ansi'")


def asked_number(options: Mapping[str, Any] | None) -> int | None:
    """The deal that the options of a reset name, if any. Raises `BadInput`."""
    options = options or {}
    if unknown := options.keys() - {"number"}:
        raise BadInput(f"reset has no option {unknown.pop()!r}")
    number = options.get("number")
    if number is None:
        return None
    if not isinstance(number, int | np.integer) or not 1 <= number <= MAX_NUMBER:
        raise BadInput(f"a deal number is a whole number from 1 to {MAX_NUMBER}")
    return int(number)


def drawn_number(random: np.random.Generator) -> int:
    return int(random.integers(1, MAX_NUMBER, endpoint=True))
