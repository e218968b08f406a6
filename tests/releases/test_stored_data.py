"""What a release stored still opens, audits clean, and gives the answers that the release gave.

It runs on PostgreSQL when DATABASE_URL is set, and otherwise on SQLite.
"""

import csv
import gzip
import json
import re
import sqlite3
from contextlib import closing

import psycopg
import pytest

from tests.releases.scripts import CHECKOUT, RELEASES, run_script
from tests.support.service import own_database


def unpacked(file):
    return gzip.decompress(file.read_bytes()).decode()


def differences(then, now, path=""):
    """A later release may add fields and columns, reword a message, tell of a winner early and
    no longer call that a turn, and mask the name of eve, who is banned."""
    if isinstance(then, dict) and "your_turn" in then:
        decided = {notice["id"] for notice in now["results"] if notice["decided"]}
        then = then | {"your_turn": [n for n in then["your_turn"] if n["id"] not in decided]}
    if isinstance(now, str):
        now = re.sub(r"Banned \w{6}", "eve", now)
    if isinstance(then, str) and isinstance(now, str) and "\r\n" in then:
        then, now = (list(csv.DictReader(text.splitlines())) for text in (then, now))
    if path.endswith(".results") and isinstance(now, list):
        told = {notice["id"] for notice in then}
        now = [n for n in now if n["id"] in told or n["decided"] == n["winner"]]
    if isinstance(then, dict) and isinstance(now, dict):
        for key in then.keys() - {"message"}:
            yield from differences(then[key], now.get(key, "missing"), f"{path}.{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif then != now:
        yield f"{path} was {then!r:.200} and is {now!r:.200}"


@pytest.mark.parametrize("source", ["database", "backup", "backup made before migrating"])
@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_it_gives_the_same_answers(release, source, tmp_path):
    visit = json.loads(unpacked(release / "visit.json.gz"))
    with own_database() as url:
        commands, own_backup = [["migrate"]], str(tmp_path / "backup")
        if source == "backup made before migrating":
            commands = [["backup", own_backup], ["restore", own_backup, "--replace", "--moving"]]
        if source == "backup":
            commands = [["restore", str(release / "backup.jsonl.gz"), "--moving"]]
        elif url:
            with psycopg.connect(url) as database:
                database.execute(unpacked(release / "postgresql.sql.gz"))
        else:
            with closing(sqlite3.connect(tmp_path / "spider.sqlite3")) as database:
                database.executescript(unpacked(release / "sqlite.sql.gz"))
        settings = {"SPIDER_DATA_DIR": str(tmp_path), "DATABASE_URL": url}
        audited = {"before": [*commands, ["audit"]], "after": [["audit"]]}
        answers = run_script("ask", CHECKOUT, settings, visit | audited)
    exchanges = zip(visit["requests"], visit["answers"], answers, strict=True)
    assert [
        f"{number}. {method} {path}: {difference}"
        for number, ((_, _, method, path, _), then, now) in enumerate(exchanges)
        for difference in differences(then, now)
    ] == []
    assert sum(answer["status"] == 200 for answer in answers) > len(answers) / 2


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_without_moving_its_unfinished_games_are_not_ranked(release, tmp_path):
    visit = json.loads(unpacked(release / "visit.json.gz"))
    moves = [request for request in visit["requests"] if request[3].endswith("/moves")]
    commands = [["restore", str(release / "backup.jsonl.gz")], ["audit"]]
    given = visit | {"before": commands, "requests": moves, "after": [["audit"]]}
    with own_database() as url:
        settings = {"SPIDER_DATA_DIR": str(tmp_path), "DATABASE_URL": url}
        answers = run_script("ask", CHECKOUT, settings, given)
    assert {answer["body"]["ranked"] for answer in answers if answer["status"] == 200} == {False}


def test_a_changed_answer_is_noticed():
    then = {"entries": [{"rank": 1, "game": None}], "count": 1}
    assert not list(differences(then, then | {"new": True}))
    for entries in ([], [{"rank": 2, "game": None}], [{"rank": 1}]):
        assert len(list(differences(then, then | {"entries": entries}))) == 1
