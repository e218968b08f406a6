"""Runs the `spider` command: in this process where that will do, since it is much quicker."""

import io
import json
import shlex
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

import pytest

from spider.cli import main

SPIDER = [sys.executable, "-m", "spider.cli"]


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


def run(*arguments, stdin="", encoding="utf-8"):
    given = stdin if isinstance(stdin, bytes) else stdin.encode()
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding, write_through=True) for _ in range(2))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", ["spider", *map(str, arguments)])
        patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given)))
        patch.setattr(sys, "stdout", out)
        patch.setattr(sys, "stderr", err)
        with pytest.raises(SystemExit) as ended:
            main()
    return Outcome(ended.value.code, *(s.buffer.getvalue().decode(encoding) for s in (out, err)))


@contextmanager
def started(*arguments):
    """The command as a process of its own, with pipes for all three streams."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*SPIDER, *map(str, arguments)], text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def python_engine(source):
    """An `--engine` command that runs Python source."""
    return shlex.join([sys.executable, "-c", source])


def engine_answering(line):
    return python_engine(f"import sys\nfor _ in sys.stdin: print({line!r}, flush=True)")
