"""The whole service as a real process, started the way a user starts it."""

import fcntl
import json
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
import uuid
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psutil
import psycopg

from tests.support.seeds import seeded

QUIET = {"SPIDER_RATE_LIMITS": "off", "SPIDER_MIN_MS_PER_MOVE": "0"}
#: Three dailies have their par and their grade, and the pool has its `STOCK`.
_IS_STOCKED = """
    SELECT (SELECT count(*) FROM analysis_job WHERE finished_at IS NOT NULL) = 6
    AND (SELECT count(*) FROM deals_deal WHERE shelf IS NOT NULL) >= ?
"""
_SHELL = """
import contextlib, io, json, sys, traceback
from django import db
for line in sys.stdin:
    fault = ""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        try:
            exec(json.loads(line), {})
        except Exception:
            fault = traceback.format_exc()
    db.connections.close_all()
    print(json.dumps([printed.getvalue(), fault]), flush=True)
"""
SPIDER_SERVER = str(Path(sys.executable).with_name("spider-server"))


def until(probe, seconds=60):
    """The first true value that `probe` returns."""
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.05)
    return result


def is_alive(process):
    """For a `psutil.Process`, which may have ended with nobody left to wait for it."""
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def own_database():
    """The URL of a new database on the tests' PostgreSQL, or "" if they run on SQLite."""
    shared, name = os.environ.get("DATABASE_URL"), f"test_{uuid.uuid4().hex}"
    if not shared:
        yield ""
        return
    _run_sql(shared, f"CREATE DATABASE {name}")
    try:
        yield urlsplit(shared)._replace(path=f"/{name}").geturl()
    finally:
        _run_sql(shared, f"DROP DATABASE {name} WITH (FORCE)")


def _run_sql(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statement)


def _stocked_database(shared):
    """Proving and grading deals takes a new server half a minute, so a run does that once a day."""
    from server.deals.models import STOCK  # the checks of an install run outside Django

    folder = shared / f"stocked-{time.gmtime().tm_yday}"
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (done := folder / "done.sqlite3").exists():
            folder.mkdir(exist_ok=True)
            maker = Service(folder, stocked=False, DATABASE_URL="")
            maker._names = iter(["stocked"])
            with maker, closing(sqlite3.connect(maker.data_dir / "spider.sqlite3")) as database:
                until(
                    lambda: database.execute(_IS_STOCKED, [3 * sum(STOCK.values())]).fetchone()[0],
                    280,
                )
                database.execute("VACUUM INTO ?", [str(done)])
            with closing(sqlite3.connect(done)) as database, database:
                database.execute("DELETE FROM games_pulse")
            done.chmod(0o600)
    return done


class Service:
    """Keeps its port and data over restarts. `with` starts it, and cleans up after it.

    If the tests run on PostgreSQL (DATABASE_URL), so does this, in a database of its own.
    On SQLite it begins with a pool and today's dailies, unless `stocked` is false.
    """

    def __init__(self, folder, *, stocked=True, **settings):
        self._stocked = stocked
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.data_dir = folder / "data"
        self.log = folder / "server.log"
        self.env = os.environ | QUIET | {"SPIDER_DATA_DIR": str(self.data_dir)} | settings
        #: Words to put before the command, such as `prlimit` and its options.
        self.wrapper = []
        self.process = self._shell = None
        self._names = (f"{folder.name} {start}" for start in count())
        self._cleanup = ExitStack()
        if "DATABASE_URL" not in settings:
            self.env["DATABASE_URL"] = self._cleanup.enter_context(own_database())

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self._cleanup.close()

    def start(self):
        database = self.data_dir / "spider.sqlite3"
        is_new = not (self.env["DATABASE_URL"] or (database.exists() and database.stat().st_size))
        if self._stocked and is_new and (shared := os.environ.get("SPIDER_TEST_SHARED")):
            self.data_dir.mkdir(0o700, parents=True, exist_ok=True)
            shutil.copy(_stocked_database(Path(shared)), database)
        with self.log.open("a") as log:
            command = [*self.wrapper, SPIDER_SERVER, "serve", "--port", str(self.port)]
            env = seeded(self.env, next(self._names))
            self.process = subprocess.Popen(command, env=env, stdout=log, stderr=log)
        try:
            until(self._is_up, 120)
        except BaseException:
            self.kill()
            raise
        return self

    def stop(self):
        """Ctrl+C. Returns the exit status."""
        self.process.send_signal(signal.SIGINT)
        try:
            return self.process.wait(30)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def manage(self, *arguments):
        """Run a `spider-server` command on this service's data, and return what it prints."""
        done = subprocess.run(
            [SPIDER_SERVER, *map(str, arguments)], env=self.env, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def shell(self, code):
        """Run Python on this service's data, and return what it prints. One process does all."""
        if not self._shell:
            self._shell = self._cleanup.enter_context(
                subprocess.Popen(
                    [SPIDER_SERVER, "shell", "--no-imports", "-c", _SHELL],
                    env=seeded(self.env, f"{self.log.parent.name} shell"),
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
            )
        print(json.dumps(code), file=self._shell.stdin, flush=True)
        printed, fault = json.loads(self._shell.stdout.readline())
        assert not fault, fault
        return printed

    def wait_for_daily(self, suits):
        """The first start on a machine compiles the searches, which takes a while."""
        until(lambda: self._answers(f"/api/v1/daily/today/{suits}"), 240)

    def wait_for_puzzles(self):
        until(lambda: self._answers("/api/v1/puzzles/daily/today"))

    def _answers(self, path):
        """Without `verify`, since loading the certificates takes longer than the request."""
        return httpx.get(self.url + path, timeout=60, trust_env=False, verify=False).is_success

    def _is_up(self):
        assert self.process.poll() is None, self.log.read_text()[-3000:]
        try:
            return self._answers("/healthz")
        except httpx.TransportError:
            return False
