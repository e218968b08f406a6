import signal
import subprocess
import sys
from importlib.metadata import version

import pytest

from tests.spider.cli.command import run, started


def test_version():
    assert run("--version").out == f"spider {version('spider-arena')}\n"


def test_a_command_that_does_not_search_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "spider.cli"]
    command += ["deal", "--suits", "1", "--number", "1"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.split("|")[-1].strip() for line in report.splitlines()}
    assert "spider.shuffle" in loaded
    assert loaded.isdisjoint({"numba", "numpy", "django", "httpx"})


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_closed_pipe_ends_it_quietly(flags):
    with started("deal", "--suits", 1, "--number", "1..1000000", *flags) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_ends_a_search_quietly_and_leaves_no_process(jobs):
    with started("solve", "--suits", 4, "--number", "1..1000000", "--jobs", jobs) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        # Workers share the pipes, so this returns only when the last of them has ended.
        assert (process.communicate()[1], process.returncode) == ("", 130)
