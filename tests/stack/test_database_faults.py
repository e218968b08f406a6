"""PostgreSQL hangs, fills its disk, or has transactions that wait for each other."""

import json
import signal
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import pytest

from tests.support.disks import filled, small_disk
from tests.support.live import hear
from tests.support.postgres import Postgres
from tests.support.service import Service, until
from tests.support.stack_players import Account, Crowd

pytestmark = [pytest.mark.stack, pytest.mark.timeout(900), pytest.mark.xdist_group("stack")]

PROMISED_SECONDS = 10
WAITING = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"


@contextmanager
def frozen(stack):
    server = psutil.Process(stack["postgres"].pid)
    server.send_signal(signal.SIGSTOP)  # first, so that it starts no other
    processes = [server, *server.children()]

    def signal_all(number):
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)

    signal_all(signal.SIGSTOP)
    try:
        yield
    finally:
        signal_all(signal.SIGCONT)


@contextmanager
def locked(stack, lock, *parameters):
    with stack.postgres.connect() as connection, connection.transaction():
        connection.execute(lock, parameters)
        yield


def test_while_postgresql_hangs_every_request_gets_503_in_time(stack):
    ann = Account(stack, stack.web_url("web1")).as_guest()
    game = ann.post("/games", suits=1)
    path, move = f"/games/{game['id']}", {"after": 0, "moves": ["D"]}
    calls = [("POST", f"{path}/moves", move), ("GET", path, None), ("GET", "/me/export", None)]

    def ask(call):
        method, route, body = call
        answer = ann.http.request(method, route, json=body, timeout=PROMISED_SECONDS)
        return answer.status_code, answer.json()["error"]["code"]

    with Crowd(stack), ann.socket(f"/ws{path}") as own, ThreadPoolExecutor(30) as threads:
        hear(own)
        with frozen(stack):
            own.send(json.dumps(move))
            assert hear(own, seconds=PROMISED_SECONDS)["error"]["code"] == "not_ready"
            asked = threads.map(ask, calls * 10)
            assert stack.answers(f"{stack.web_url('web1')}/healthz")
            assert set(asked) == {(503, "not_ready")}
            assert ask(("GET", f"{stack.web_url('web2')}/readyz", None)) == (503, "not_ready")
        until(lambda: ann.http.post(f"{path}/moves", json=move).is_success)
    assert "Faults: 0." in stack.manage("audit")


def test_postgresql_hangs_in_the_middle_of_a_transaction(stack):
    ann = Account(stack, stack.web_url("web1")).as_guest()
    path = f"/games/{(game := ann.post('/games', suits=1))['id']}/moves"
    move = {"json": {"after": 0, "moves": ["D"]}, "timeout": PROMISED_SECONDS}
    lock = "SELECT 1 FROM games_game WHERE id = %s FOR UPDATE"
    with ThreadPoolExecutor() as threads, locked(stack, lock, game["id"]):
        sent = threads.submit(ann.http.post, path, **move)
        until(lambda: stack.sql(WAITING) == [(1,)])
        with frozen(stack):
            assert sent.result().json()["error"]["nothing_changed"] is False
    until(lambda: ann.http.post(path, **move).is_success)


def test_a_request_that_gives_up_on_a_lock_leaves_no_statement_waiting(stack):
    ann = Account(stack).as_guest()
    game = ann.post("/games", suits=1)
    with locked(stack, "SELECT 1 FROM games_game WHERE id = %s FOR UPDATE", game["id"]):
        assert ann.http.post(f"/games/{game['id']}/resign").status_code == 503
        until(lambda: stack.sql(WAITING) == [(0,)])


def test_an_account_is_deleted_while_it_resigns_a_game_that_it_has_just_begun(stack):
    """Locks put the steps in the worst order: the game is begun after the deletion, and its
    resignation holds the game and waits for the contest, just behind the deletion."""
    host, ann = Account(stack).as_guest(), Account(stack, stack.web_url("web1")).as_guest()
    challenge = host.post("/challenges", mode="async", suits=1)["id"]
    player = ann.post(f"/challenges/{challenge}/join")["standings"][-1]["player_id"]
    ann.post("/pairing", suits=4)
    # Another process, which has checked the player's token by the time that it is revoked.
    code = f"""
from django.utils import timezone
from server.accounts.models import Player
from server.challenges.services import seating
from server.games.services import playing
player = Player.objects.get(id={player!r})
print(flush=True), input()
_, game = seating.play(player, {challenge!r})
print(flush=True), input()
print(playing.resign(player, game.id, timezone.now()).status)
"""
    command = ["spider-server", "shell", "--no-imports", "-c", code]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    ticket = "SELECT 1 FROM challenges_ticket WHERE player_id = %s FOR UPDATE"
    room = "SELECT 1 FROM games_contest WHERE topic = 'challenge.' || %s FOR UPDATE"
    deadlocks = stack["postgres"].log.read_text().count("deadlock")
    # A sweep would take up the deletion too, and be counted among those that wait.
    stack["beat"].stop()

    with (
        subprocess.Popen(command, env=stack.environment("migrate"), **pipes) as tab,
        ThreadPoolExecutor() as threads,
        ExitStack() as holding_ticket,
    ):
        tab.stdout.readline()
        holding_ticket.enter_context(locked(stack, ticket, player))
        deleted = threads.submit(ann.http.delete, "/me")
        until(lambda: stack.sql(WAITING) == [(1,)])
        tab.stdin.write("\n")
        tab.stdout.readline()
        with locked(stack, room, challenge):
            holding_ticket.close()
            until(lambda: stack.sql(f"{WAITING} AND query LIKE '%%games_contest%%'")[0][0])
            tab.stdin.write("\n")
            until(lambda: stack.sql(WAITING)[0][0] >= 2)
        tab.communicate()
    assert deleted.result().status_code == 204
    stack.revive()
    until(lambda: not stack.sql("SELECT 1 FROM accounts_player WHERE id = %s", player))
    assert stack["postgres"].log.read_text().count("deadlock") == deadlocks
    standings = host.http.get(f"/challenges/{challenge}").json()["standings"]
    assert [entry["status"] for entry in standings] == ["resigned", "waiting"]


def test_a_full_disk_under_postgresql_is_not_ready(stack, tmp_path, monkeypatch):
    # Not under tmp_path, which PostgreSQL's own account may not enter.
    with tempfile.TemporaryDirectory() as folder, small_disk(Path(folder), 200) as disk:
        monkeypatch.setattr(tempfile, "tempdir", folder)
        with Postgres() as postgres, Service(tmp_path, DATABASE_URL=postgres.url) as service:

            def checks():
                url = f"{service.url}/readyz"
                return httpx.get(url, trust_env=False, timeout=60).json()["checks"]

            assert checks()["disk"]
            with filled(disk):
                until(lambda: (found := checks())["database"] and not found["disk"])
            until(lambda: checks()["disk"])
