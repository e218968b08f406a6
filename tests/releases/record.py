"""Records what a released commit stores and offers, for later releases to be tested against.

    python -m tests.releases.record COMMIT FORMAT_VERSION

It runs that commit's own code, and needs PostgreSQL. `populate.py` may need adapting to the commit.
"""

import gzip
import json
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.releases.manual import documented
from tests.releases.scripts import CHECKOUT, HERE, run_script
from tests.support.postgres import DEBIAN_FOLDERS, Postgres
from tests.support.stack_process import program


def record(commit, folder, scratch):
    release, data = (
        scratch / "release",
        {"SPIDER_DATA_DIR": str(scratch), "DATABASE_URL": ""},
    )
    release.mkdir()
    archive = subprocess.check_output(["git", "archive", commit], cwd=CHECKOUT)
    subprocess.run(["tar", "-x"], input=archive, cwd=release, check=True)
    backup = folder / "backup.jsonl.gz"

    surface = documented(run_script("surface", release, data), release)
    parts = (f'"{name}": {_one_key_a_line(part)}' for name, part in surface.items())
    (HERE / "surface.json").write_text("{\n" + ",\n".join(parts) + "\n}\n")

    visit = run_script("populate", release, data, {"backup": str(backup)})
    with closing(sqlite3.connect(scratch / "spider.sqlite3")) as database:
        _write(folder / "sqlite.sql.gz", "\n".join(database.iterdump()))
    visit["answers"] = run_script("ask", release, data, visit)
    _write(folder / "visit.json.gz", json.dumps(visit))

    with Postgres() as postgres:
        moving = {"--moving"} & set(surface["offers"]["spider-server restore"])
        restoring = visit | {"before": [["restore", str(backup), *moving]], "requests": []}
        run_script("ask", release, data | {"DATABASE_URL": postgres.url}, restoring)
        command = [
            program("pg_dump", *DEBIAN_FOLDERS),
            "--inserts",
            "--no-owner",
            postgres.url,
        ]
        lines = subprocess.check_output(command, text=True).splitlines()
    _write(
        folder / "postgresql.sql.gz",
        "\n".join(x for x in lines if not x.startswith("\\")),
    )


def _one_key_a_line(mapping):
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in sorted(mapping.items()))
    return "{\n" + ",\n".join(lines) + "\n}"


def _write(file, text):
    file.write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    commit, version = sys.argv[1:]
    (HERE / version).mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        record(commit, HERE / version, Path(scratch))
