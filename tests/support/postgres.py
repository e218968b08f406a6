"""A throwaway PostgreSQL on loopback.

To run a command with DATABASE_URL set to one:

    python -m tests.support.postgres -- pytest
"""

import argparse
import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg

from tests.support.service import free_port
from tests.support.stack_process import MissingProgram, Process, program

#: Debian keeps the server's programs off PATH.
DEBIAN_FOLDERS = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
#: PostgreSQL refuses to run as root.
ACCOUNT = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}
#: Only a crash of the whole machine would tell the difference.
QUICK = ("-c", "fsync=off", "-c", "max_connections=300")


class Postgres:
    def __init__(self, arguments=QUICK):
        server = program("postgres", *DEBIAN_FOLDERS)
        self.password, self.port = secrets.token_hex(16), free_port()
        self.url = f"postgres://spider:{self.password}@127.0.0.1:{self.port}/spider"
        self._folder = Path(tempfile.mkdtemp(prefix="spider-postgres-"))
        self._options = {"cwd": self._folder, **ACCOUNT}
        where = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        log = self._folder / "postgres.log"
        self.process = Process([server, *where, *arguments], log, self._is_up, **self._options)

    def __enter__(self):
        try:
            self._initialise()
            self.process.start()
            with self.connect(dbname="postgres") as connection:
                connection.execute("CREATE DATABASE spider")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        if self.process.running:
            self.crash()
        shutil.rmtree(self._folder, ignore_errors=True)

    def crash(self):
        """Every process quits at once, and the next start has to recover from the log."""
        self.process.stop(signal.SIGQUIT)

    def connect(self, **options):
        return psycopg.connect(self.url, autocommit=True, **options)

    def _initialise(self):
        (self._folder / "password").write_text(self.password)
        if ACCOUNT:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, ACCOUNT["user"])
        login = ["--username=spider", "--pwfile=password", "--auth=scram-sha-256"]
        rest = ["--encoding=UTF8", "--locale=C.UTF-8", "--no-sync", "data"]
        command = [program("initdb", *DEBIAN_FOLDERS), *login, *rest]
        done = subprocess.run(command, capture_output=True, text=True, **self._options)
        assert done.returncode == 0, done.stderr

    def _is_up(self):
        try:
            self.connect(dbname="postgres").close()
        except psycopg.OperationalError:
            return False
        return True


def run_beside(server, settings, command):
    """Exit as `command` does, run with the `settings` of a `server` that lasts just as long."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with server() as running:
            sys.exit(subprocess.call(command, env=os.environ | settings(running)))
    except MissingProgram as missing:
        sys.exit(str(missing))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Run a command beside a throwaway PostgreSQL.")
    parser.add_argument("command", nargs="+")
    run_beside(Postgres, lambda it: {"DATABASE_URL": it.url}, parser.parse_args().command)
