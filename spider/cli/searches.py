"""Gets the compiled searches ready, and explains the wait if they have to be compiled first."""

import sys
import threading
from collections.abc import Callable

from spider.bots import Bot
from spider.cli.options import Strength
from spider.cli.output import note

# Loading a search that is already compiled takes less than this.
_LOADING_SECONDS = 2.5


def warm_up(prepare: Callable[[], object]) -> None:
    message = "Preparing the search. The first time, compiling it takes about 20 seconds."
    explanation = threading.Timer(_LOADING_SECONDS, note, [message])
    if sys.stderr.isatty():
        explanation.start()
    try:
        prepare()
    finally:
        explanation.cancel()


def built_in_player(strength: Strength, seed: int = 0) -> Bot:
    from spider import player

    warm_up(player.warm_up)
    return player.Player(strength=strength.value, seed=seed).choose
