"""The child's side: does each call in a thread, and exits when its parent's pipe closes."""

import os
import pickle
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final

#: Beside a busy server it then gets a tenth as much of a core, so that no search starves.
NICENESS: Final = 10

_replying = threading.Lock()


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing that a library prints gets among the replies

    def send(number: int, kind: str, value: object) -> None:
        message = pickle.dumps((number, (kind, value)))
        with _replying, suppress(BrokenPipeError):
            pipe.write(message)
            pipe.flush()

    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            number, request = pickle.load(sys.stdin.buffer)
            threading.Thread(target=_answer, args=(send, number, *request)).start()
    os._exit(0)  # without waiting for the searches under way


def _answer(
    send: Callable[[int, str, object], None],
    number: int,
    work: Callable[..., object],
    arguments: tuple[Any, ...],
    keywords: dict[str, Any],
    reports: bool,
) -> None:
    if reports:
        keywords["progress"] = lambda done: send(number, "progress", done)
    try:
        send(number, "result", work(*arguments, **keywords))
    except Exception:
        send(number, "failed", traceback.format_exc())


if __name__ == "__main__":
    main()
