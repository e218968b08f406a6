"""Makes a bot of any program that speaks the engine protocol."""

import json
import os
import queue
import shlex
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO, Final, Self

from spider.bots.protocol import RESIGN
from spider.bots.turns import BotError
from spider.errors import BadInput
from spider.files.lines import quoted
from spider.position import Position

DEFAULT_TIMEOUT: Final = 60.0
_LONGEST_ANSWER = 65_536
_MOST_UNREAD = 2
_GRACE_SECONDS = 1.0


class EngineProgram:
    """A running engine; call it with a view. Its standard error stays the user's.

    `command` is split like a shell's, but no shell runs it. `timeout` is in seconds an answer.
    """

    def __init__(self, command: str, timeout: float = DEFAULT_TIMEOUT) -> None:
        self._timeout = timeout
        self._process = _start(command)
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __call__(self, view: Position) -> list[str]:
        """Its answer, word by word, or nothing if it resigns. Raises `BotError`."""
        self._send(view)
        try:
            line = self._lines.get(timeout=self._timeout)
        except queue.Empty:
            raise BotError(
                f"the engine gave no answer within {self._timeout:g} s; it must end each answer "
                "with a newline and flush it"
            ) from None
        if not line:
            raise self._ended()
        words = line.decode("utf-8-sig", errors="replace").split()
        if not words:
            raise BotError(f"the engine answered with an empty line, not moves or {RESIGN!r}")
        return [] if [word.lower() for word in words] == [RESIGN] else words

    def close(self) -> None:
        """End its input and, if it does not take the hint, end it and whatever it started."""
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
        if self._exit_status() is None:
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()

    def _send(self, view: Position) -> None:
        if not self._lines.empty():
            unasked = self._lines.get().decode(errors="replace")
            if not unasked:
                raise self._ended()
            raise BotError(
                f"the engine printed {quoted(unasked.strip())} unasked; it must print one line "
                "for each view, and anything else on standard error"
            )
        assert self._process.stdin
        try:
            self._process.stdin.write(json.dumps(view.to_json()).encode() + b"\n")
            self._process.stdin.flush()
        except OSError:
            raise self._ended() from None

    def _read(self, output: IO[bytes]) -> None:
        """Stops at the end of the output, or once the engine has plainly run away."""
        with output:
            while self._lines.qsize() < _MOST_UNREAD and (line := output.readline(_LONGEST_ANSWER)):
                self._lines.put(line)
        self._lines.put(b"")

    def _exit_status(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            return self._process.wait(_GRACE_SECONDS)
        return None

    def _ended(self) -> BotError:
        status = self._exit_status()
        if status is None:
            return BotError("the engine closed its input or output before it answered")
        if status < 0:
            cause = signal.strsignal(-status)
            return BotError(f"the engine crashed on signal {-status} ({cause}) before it answered")
        return BotError(f"the engine exited with status {status} before it answered")


def _start(command: str) -> "subprocess.Popen[bytes]":
    try:
        words = shlex.split(command)
        if not words:
            raise ValueError("the command is empty")
        # In a session of its own it does not get our Ctrl+C, and can be ended with its children.
        return subprocess.Popen(
            command if sys.platform == "win32" else words,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise BadInput(f"the engine {command!r} cannot be started: {cause}") from error
