import gzip
import io
import json
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection, connections
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from server.accounts.models import Player
from server.analysis.models import Job, Kind
from server.analysis.services import queue
from server.deals.models import Deal, Shelf
from server.operations.selectors.snapshot import snapshot
from server.operations.services import backup_file
from server.operations.services.audit import Audit
from server.operations.services.backup import back_up
from server.puzzles.tasks import stock_puzzles
from tests.support.api import PASSWORD, Caller
from tests.support.cookies import Browser
from tests.support.games import shelve
from tests.support.service import SPIDER_SERVER, Service, until

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "spider.jsonl.gz"


def everything():
    return {
        model: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label != "operations"  # what backups and restores note for themselves
    }


def lines_of(file):
    return [json.loads(line) for line in gzip.decompress(file.read_bytes()).splitlines()[:-1]]


def rows_of(backup):
    tables = {}
    for line in backup_file.contents(io.BytesIO(backup)):
        if isinstance(line, dict):
            rows = tables[line["model"]] = []
        else:
            rows.append(str(line))
    about_restores = ("core.idkey", "operations.backupmark")
    return {name: sorted(rows) for name, rows in tables.items() if name not in about_restores}


def repacked(lines):
    packed = io.BytesIO()
    backup_file.write(packed, lines)
    return packed.getvalue()


def test_every_row_comes_back_and_play_goes_on(anns_win, ann, bob, file):
    game = bob.move(bob.post("/games", 201, suits=4), "D", "U", "D")
    bob.post("/challenges", 201, mode="async", suits=1, number=7)
    Job.objects.update(result={"text": "žluť \"'\n", "list": [1, None]})
    stock_puzzles()
    bob.post(f"/puzzles/{bob.get('/puzzles/next')['id']}/attempts")
    browser = Browser()
    browser.send("POST", "/session", username="ann", password=PASSWORD)
    before = everything()
    call_command("backup", file)
    assert file.stat().st_mode & 0o077 == 0
    bob.move(game, "D")
    Caller().register("later")

    call_command("restore", file, replace=True, moving=True)
    assert everything() == before
    assert browser.me == "ann"
    assert bob.move(game, "U")["move_count"] == 4
    bob.post("/challenges", 201, mode="async", suits=2, number=8)
    assert list(Audit().faults()) == []


def test_sealed_deals_that_were_waiting_are_not_used_again(daily_deal, file):
    shelve(Shelf.CONTEST)
    call_command("backup", file)
    call_command("restore", file)
    assert list(Deal.objects.all()) == [daily_deal]


def test_a_search_under_way_ends_before_the_restore(daily_deal, file):
    call_command("backup", file)
    begun = threading.Event()

    def search(job):
        begun.set()
        until(lambda: Job.objects.get(kind=Kind.GRADE).due_at > timezone.now())  # it waits
        return {"of": "the old database"}

    def work():
        try:
            queue.run_next({Kind.PAR: search}, "id")
        finally:
            connections.close_all()

    with ThreadPoolExecutor() as threads:
        working = threads.submit(work)
        assert begun.wait(60)
        call_command("restore", file)
        working.result()
    assert [job.result for job in Job.objects.filter(due_at__lte=timezone.now())] == [None] * 2


def test_a_backup_undoes_an_upgrade(ann, file):
    call_command("backup", file)
    MigrationRecorder(connection).record_applied("games", "9999_later")
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE games_later (id integer)")
    with pytest.raises(CommandError, match="A newer release"):
        call_command("backup", file, overwrite=True)
    call_command("restore", file, replace=True)
    assert "games_later" not in connection.introspection.table_names()
    call_command("backup", file, overwrite=True)


def test_a_bad_file_is_refused_and_nothing_is_lost(ann, file):
    ann.move(ann.post("/games", 201, suits=1), "D")
    call_command("backup", file)
    whole, (header, *rest) = file.read_bytes(), lines_of(file)
    text, middle = gzip.decompress(whole), len(whole) // 2
    later = header | {"migrations": [*header["migrations"], ["games", "9999_later"]]}
    orphans = [line for line in rest if not (isinstance(line, list) and "ann" in line)]
    bad_files = [
        (b"", "not a Spider Arena backup"),
        (b"SQLite format 3", "not a backup"),
        (gzip.compress(b"[1]\n"), "not a Spider Arena backup"),
        (whole[:middle], "cut short"),
        (whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :], "damaged"),
        (gzip.compress(text.replace(b'"ann"', b'"eve"')), "checksum"),
        (gzip.compress(text.rpartition(b'{"sha256"')[0]), "checksum"),
        (repacked([header | {"version": 2}, *rest]), "newer release"),
        (repacked([later, *rest]), "newer release"),
        (repacked([header, *orphans]), "do not fit"),
        (repacked([header, *rest, ["one value"]]), "do not fit"),
    ]
    Caller().register("later")
    before = everything()
    for content, reason in bad_files:
        file.write_bytes(content)
        with pytest.raises(CommandError, match=f"{reason}.* Nothing was changed"):
            call_command("restore", file, replace=True)
        assert everything() == before


def test_nothing_is_overwritten_unasked(ann, file):
    call_command("backup", file)
    with pytest.raises(CommandError, match="--overwrite"):
        call_command("backup", file)
    with pytest.raises(CommandError, match="--replace"):
        call_command("restore", file)
    with pytest.raises(CommandError, match="Cannot write"):
        call_command("backup", file / "inside a file")
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("restore", file.with_name("absent"))
    assert list(file.parent.iterdir()) == [file]


def test_a_snapshot_neither_stops_writers_nor_sees_them(ann):
    def sign_up():
        try:
            Caller().register("later")
        finally:
            connections.close_all()

    with snapshot(), ThreadPoolExecutor() as threads:
        assert Player.objects.count() == 1
        threads.submit(sign_up).result()
        assert Player.objects.count() == 1
    assert Player.objects.count() == 2


def test_pipes_carry_a_backup_into_a_new_installation(ann, tmp_path):
    ann.move(ann.post("/games", 201, suits=1), "D")
    back_up(packed := io.BytesIO())
    env = Service(tmp_path, DATABASE_URL="").env

    def run(*arguments, **options):
        command = [SPIDER_SERVER, *arguments]
        return subprocess.run(command, env=env, check=True, capture_output=True, **options).stdout

    run("restore", "-", input=packed.getvalue())
    assert rows_of(run("backup", "-")) == rows_of(packed.getvalue())
