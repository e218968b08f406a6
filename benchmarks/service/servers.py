"""Gives a benchmark a database and a server of its own."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

import django
import httpx
import psutil
from django.core.management import call_command


@contextmanager
def scratch_database() -> Iterator[None]:
    """Sets Django up in this process, on a new SQLite file, or else on DATABASE_URL, which must
    name a database that is there to be filled with rubbish."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SPIDER_DATA_DIR"] = folder
        os.environ["DJANGO_SETTINGS_MODULE"] = "server.settings"
        os.environ["SPIDER_MIN_MS_PER_MOVE"] = "0"
        django.setup()
        call_command("migrate", verbosity=0)
        yield


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def server(module: str, *arguments: str, **options: Any) -> Iterator[tuple[str, int]]:
    """Runs `python -m module arguments --port N`; gives its URL and process id.

    `options` are for `Popen`.
    """
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    command = [sys.executable, "-m", module, *arguments, "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as process:
        try:
            wait_for(f"{url}/healthz")
            yield url, process.pid
        finally:
            process.terminate()


@contextmanager
def service() -> Iterator[tuple[str, list[int]]]:
    """The URL and the process ids of a new server, or of the one that SPIDER_TEST_URL names.

    `python -m tests.support.stack -- COMMAND` sets that, for the compose file's services.
    """
    url = os.environ.get("SPIDER_TEST_URL")
    if url and urlsplit(url).hostname not in ("127.0.0.1", "localhost", "::1"):
        sys.exit("SPIDER_TEST_URL must be on loopback")
    with scratch_database():
        if url:
            yield url, list(map(int, os.environ.get("SPIDER_TEST_PIDS", "").split()))
        else:
            with server("server", "serve") as (url, pid):
                yield url, [pid]


def wait_for(url: str, seconds: float = 180) -> None:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if httpx.get(url, trust_env=False).is_success:
                return
        time.sleep(0.2)
    raise TimeoutError(url)


def wait_until_idle() -> None:
    """A first start stocks its pool and rates its dailies, which takes a while."""
    from server.analysis.models import Job
    from server.hosting.due import tasks_with_work

    for _ in range(300):
        stocking = "server.deals.tasks.stock_pool" in tasks_with_work()
        if not (stocking or Job.objects.filter(finished_at=None).exists()):
            return
        time.sleep(1)


def with_children(pids: Iterable[int]) -> list[psutil.Process]:
    parents = list(map(psutil.Process, pids))
    return [*parents, *(child for each in parents for child in each.children(recursive=True))]


def cpu_seconds(pids: Iterable[int]) -> float:
    """Of these processes and their children, those that have ended too."""
    return sum(sum(each.cpu_times()[:4]) for each in with_children(pids))


def socket_url(url: str, path: str) -> str:
    return url.replace("http", "ws", 1) + path
