"""Things break while games are being played. `Crowd` checks every answer and every stored move."""

import base64
import json
import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import httpx
import psutil
import pytest
from redis import Redis
from websockets.frames import Frame, Opcode

from tests.support.live import hear
from tests.support.service import until
from tests.support.stack_compose import WEBS, WORKERS
from tests.support.stack_players import Account, Crowd, expect_pushes, holding

pytestmark = [pytest.mark.stack, pytest.mark.timeout(900), pytest.mark.xdist_group("stack")]


@pytest.fixture
def crowd(stack):
    with Crowd(stack) as playing:
        yield playing
    assert "Faults: 0." in stack.manage("audit")
    assert stack.sql("SELECT 1 FROM daily_daily GROUP BY date, suits HAVING count(*) > 1") == []


def at_move(count):
    return lambda message: message["game"]["move_count"] == count


def readiness(stack):
    response = httpx.get(f"{stack.url}/readyz", verify=stack.tls, trust_env=False, timeout=60)
    return response.status_code, response.json()["checks"]


def test_each_web_process_is_killed_in_turn(stack, crowd):
    for name in WEBS:
        stack[name].kill()
        crowd.plays_on()
        stack.revive()
    assert len(crowd.setbacks) >= 2  # each of the two sockets was on one of them


def test_a_move_is_cut_off_inside_its_transaction(stack, crowd):
    ann = Account(stack).as_guest()
    game = ann.post("/games", suits=1)
    path, body = f"/games/{game['id']}/moves", {"after": 0, "moves": ["D"]}
    with ThreadPoolExecutor() as threads:
        with holding(
            stack, "SELECT 1 FROM games_game WHERE id = %s FOR UPDATE", game["id"]
        ) as wait:
            sent = threads.submit(ann.http.post, path, json=body)
            wait()
            for name in WEBS:
                stack[name].kill()
        answer = sent.result()
    assert (answer.status_code, answer.json()["error"]["code"]) == (503, "not_ready")
    stack.revive()
    assert ann.post(path, **body)["move_count"] == ann.post(path, **body)["move_count"] == 1


def test_a_worker_is_killed_in_the_middle_of_a_search(stack, crowd):
    ann = Account(stack).as_guest()
    game = ann.move(ann.post("/games", suits=1), "D")
    [(deal,)] = stack.sql("SELECT deal_id FROM games_game WHERE id = %s", game["id"])
    stack.sql("DELETE FROM analysis_job")  # so that ours is next
    job = "SELECT attempts, finished_at IS NOT NULL FROM analysis_job WHERE deal_id = %s"
    with holding(stack, "SELECT 1 FROM deals_deal WHERE id = %s FOR NO KEY UPDATE", deal):
        ann.post(f"/games/{game['id']}/resign")  # which asks for the deal's par
        until(lambda: stack.sql(job, deal) == [(1, False)], 240)
        stack["worker-par"].kill()
    stack.sql("UPDATE analysis_job SET due_at = now()")  # in place of a minute's wait
    stack.revive()
    until(lambda: stack.sql(job, deal) == [(2, True)], 240)
    assert stack.sql("SELECT par > 0 FROM deals_deal WHERE id = %s", deal) == [(True,)]


def test_a_worker_is_killed_while_it_publishes_a_daily(stack, crowd):
    todays = (
        "SELECT id FROM daily_daily WHERE date = (now() AT TIME ZONE 'UTC')::date AND suits = 1"
    )
    contests = "SELECT count(*) FROM games_contest WHERE kind = 'daily'"
    [(before,)], [(old,)] = stack.sql(contests), stack.sql(todays)
    with holding(stack, "LOCK games_board IN SHARE MODE") as wait:
        stack.sql("UPDATE daily_daily SET date = date - 1000 WHERE id = %s", old)
        wait()
        stack["worker-clock"].kill()
    assert stack.sql(todays) == []
    stack.revive()
    assert len(stack.sql(todays)) == 1
    assert stack.sql(contests) == [(before + 1,)]


def test_redis_is_restarted(stack, crowd):
    ann = Account(stack, stack.web_url("web1")).as_guest()
    elsewhere = ann.at(stack.web_url("web2"))
    game, other = ann.post("/games", suits=1), ann.post("/games", suits=1)
    with elsewhere.socket(f"/ws/games/{game['id']}") as early:
        hear(early)
        stack["redis"].kill()
        crowd.plays_on()
        game = ann.move(game, "D")
        hear(early, at_move(1))
        status, checks = readiness(stack)
        assert (status, checks["redis"], checks["database"]) == (503, False, True)
        with elsewhere.socket(f"/ws/games/{other['id']}") as late:
            hear(late)
            stack.revive()
            expect_pushes(ann, game, early)
            expect_pushes(ann, other, late)
    assert crowd.setbacks == []
    assert_jobs_run_again(stack)


def test_a_busy_worker_outlives_redis(stack):
    worker, redis = stack["worker-deals"], Redis(port=stack.port("redis"))
    busy, seen = psutil.Process(worker.pid).children(), len(worker.log.read_text())
    for child in busy:
        child.suspend()
    try:
        send = "from server.deals.tasks import stock_pool; [stock_pool.delay() for _ in range(9)]"
        stack.manage("shell", "-c", f"import server.celery; {send}")
        assert redis.llen("deals"), "the worker should hold as many messages as it will take"
        stack["redis"].kill()
    finally:
        for child in busy:
            child.resume()
    until(lambda: "Cannot connect" in worker.log.read_text()[seen:] or not worker.running)
    stack["redis"].start()
    assert worker.running
    assert_jobs_run_again(stack)


def test_redis_hangs(stack, crowd):
    os.kill(stack["redis"].pid, signal.SIGSTOP)
    try:
        crowd.plays_on(10)
        ann = Account(stack, stack.web_url("web1")).as_guest()
        game = ann.post("/games", suits=1)
        with ann.at(stack.web_url("web2")).socket(f"/ws/games/{game['id']}") as own:
            game = ann.move(game, "D")
            hear(own, at_move(1))
            assert not readiness(stack)[1]["redis"]
            os.kill(stack["redis"].pid, signal.SIGCONT)
            expect_pushes(ann, game, own)
    finally:
        os.kill(stack["redis"].pid, signal.SIGCONT)
    assert crowd.setbacks == []
    assert_jobs_run_again(stack)


def test_postgresql_is_restarted(stack, crowd):
    ann = Account(stack).as_guest()
    game = ann.post("/games", suits=1)
    with ann.socket("/ws/daily/today/4") as board:
        hear(board)
        stack.postgres.crash()
        crowd.wait_for_each(lambda player: len(player.setbacks), 1)
        status, checks = readiness(stack)
        assert (status, checks["database"], checks["redis"]) == (503, False, True)
        page = ann.http.get(f"{stack.url}/daily", headers={"Cookie": f"sessionid={'a' * 32}"})
        assert (page.status_code, page.headers["Retry-After"]) == (503, "1")
        stack.revive()
        crowd.plays_on()
        stack.manage("shell", "-c", CHANGE_BOARD)
        try:
            hear(board, lambda message: message["count"] == 1)
        finally:
            stack.sql(f"UPDATE games_board SET wins = 0 WHERE contest_id IN ({FOUR_SUIT_DAILIES})")
    assert until(lambda: ann.http.get(f"/games/{game['id']}").is_success)
    assert_jobs_run_again(stack)


FOUR_SUIT_DAILIES = "SELECT contest_id FROM daily_daily WHERE suits = 4"
CHANGE_BOARD = """
from server.realtime.announcing import announce
contest = Daily.objects.filter(suits=4).latest("date").contest
Board.objects.filter(contest=contest).update(wins=1)
announce(contest.topic)
"""


def assert_jobs_run_again(stack):
    for name in (*WORKERS, "beat"):
        stack.heartbeat(name).unlink()
    for name in (*WORKERS, "beat"):
        until(lambda name=name: stack.heartbeat(name).exists() or not stack[name].running, 240)
        assert stack[name].running, stack[name].log.read_text()[-5000:]


def test_a_socket_client_never_reads(stack, crowd):
    ann = Account(stack, stack.web_url("web1")).as_guest()
    game = ann.move(ann.post("/games", suits=1), "D")
    with deaf_socket(stack.port("web1"), f"/ws/games/{game['id']}", ann.token) as deaf:
        send_until_blocked(deaf, {"after": 0, "moves": ["D"]})
        with ann.socket(f"/ws/games/{game['id']}") as hearing:
            ann.move(game, "D")
            hear(hearing, at_move(2))
        crowd.plays_on()
    assert crowd.setbacks == []


@contextmanager
def deaf_socket(port, path, token):
    """Its buffers are small, so that they are soon full."""
    with socket.socket() as raw:
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        raw.connect(("127.0.0.1", port))
        raw.sendall(
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n"
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}\r\n\r\n".encode()
        )
        assert raw.recv(12) == b"HTTP/1.1 101"
        yield raw


def send_until_blocked(raw, message):
    """The server must stop taking messages once their answers pile up."""
    padded = json.dumps(message).ljust(16_000).encode()
    frame = Frame(Opcode.TEXT, padded).serialize(mask=True)
    raw.settimeout(3)
    with suppress(TimeoutError):
        for _ in range(10_000):
            raw.sendall(frame)
        pytest.fail("the server took 10,000 messages from a client that read no answer")
