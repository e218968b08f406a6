"""Gets a search ready, and explains the wait if it has to be compiled first."""

import sys
import threading
from collections.abc import Callable

from spider.cli.output import note

_LOADING_SECONDS = 2.5


def warm_up(prepare: Callable[[], object]) -> None:
    message = "Compiling the search. This takes about 20 seconds, the first time only."
    explanation = threading.Timer(_LOADING_SECONDS, note, [message])
    if sys.stderr.isatty():
        explanation.start()
    try:
        prepare()
    finally:
        explanation.cancel()
