"""The parent's side: starts the child on demand, and passes calls to it through its pipes."""

import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from queue import SimpleQueue
from typing import Any, Final, Literal, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Reply = tuple[Literal["progress", "result", "failed", "died"], Any]

_LOW_PRIORITY_ON_WINDOWS: Final = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)


class SearchFailed(Exception):
    """The search raised an error, or its process died twice in a row."""


class SearchProcess:
    def __init__(self) -> None:
        self._child: _Child | None = None
        self._starting = threading.Lock()

    def run(
        self,
        work: Callable[Arguments, Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        """Waits for the answer. Any thread may call it, and a keyword `progress` is called here.

        If the child dies, the call is made once more in a new one.
        """
        progress: Any = keywords.pop("progress", None)
        for _ in range(2):
            replies = self._living().call((work, arguments, keywords, progress is not None))
            while (reply := replies.get())[0] == "progress":
                progress(reply[1])
            result: Result = reply[1]
            if reply[0] == "result":
                return result
            if reply[0] == "failed":
                raise SearchFailed(result)
        raise SearchFailed("The process that searches died twice.")

    def stop(self) -> None:
        """For a process that is about to exit. Calls that come later wait for ever."""
        self._starting.acquire()
        if self._child:
            self._child.process.kill()
            self._child.process.wait()

    def _living(self) -> "_Child":
        with self._starting:
            if self._child is None or self._child.has_died:
                self._child = _Child()
            return self._child


class _Child:
    def __init__(self) -> None:
        self.has_died = False
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "server.searches.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # This keeps Ctrl+C from it. A session of its own would undo its low priority on Linux.
            process_group=0,
            creationflags=_LOW_PRIORITY_ON_WINDOWS,
        )
        self._numbers, self._sending = count(), threading.Lock()
        self._waiting: dict[int, SimpleQueue[Reply]] = {}
        threading.Thread(target=self._hand_out_replies, name="searches", daemon=True).start()

    def call(self, request: object) -> SimpleQueue[Reply]:
        assert self.process.stdin
        number, replies = next(self._numbers), SimpleQueue[Reply]()
        message = pickle.dumps((number, request))
        with self._sending, suppress(BrokenPipeError):  # its reader is about to say so
            if self.has_died:
                replies.put(("died", None))
            else:
                self._waiting[number] = replies
                self.process.stdin.write(message)
                self.process.stdin.flush()
        return replies

    def _hand_out_replies(self) -> None:
        assert self.process.stdout
        with suppress(Exception):  # it has died, or nothing more that it says can be understood
            while True:
                number, reply = pickle.load(self.process.stdout)
                self._waiting[number].put(reply)
                if reply[0] != "progress":
                    del self._waiting[number]
        self.process.kill()
        with self._sending, suppress(BrokenPipeError), self.process:  # closes its pipes, and waits
            self.has_died = True
            for replies in self._waiting.values():
                replies.put(("died", None))
