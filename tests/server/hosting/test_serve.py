"""`spider-server serve` as a user meets it. tests/stack has it with PostgreSQL and Redis."""

import os
import signal
import socket
import subprocess
import time

import httpx
import psutil
import pytest

from server.core.limits import RATES
from server.deals.models import Deal
from tests.support.api import PASSWORD
from tests.support.live import hear, open_socket
from tests.support.secrecy import leaks
from tests.support.service import SPIDER_SERVER, Service, is_alive, until


def api(service, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return httpx.Client(
        base_url=f"{service.url}/api/v1", headers=headers, trust_env=False, timeout=60
    )


def sign_up(service):
    return api(service).post("/accounts", json={"username": "ann", "password": PASSWORD}).json()


def shell(service, code):
    return service.manage("shell", "--verbosity", "0", "--command", code).strip()


def refusal(service, *arguments):
    command = [SPIDER_SERVER, "serve", "--port", str(service.port), *arguments]
    done = subprocess.run(command, env=service.env, capture_output=True, text=True, timeout=120)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def test_it_prints_its_address_with_debug_off(service):
    assert f"Spider Arena is at {service.url}" in service.log.read_text()
    missing = api(service).get(f"{service.url}/nowhere")
    assert missing.status_code == 404
    assert "URLconf" not in missing.text


def test_a_taken_port_is_told_in_a_sentence(service):
    assert "Choose another --host or --port" in refusal(service)


def test_one_of_several_processes_needs_redis_and_a_migrated_database(tmp_path):
    alone = Service(tmp_path, DATABASE_URL="")
    assert "set REDIS_URL" in refusal(alone, "--web-only")
    alone.env["REDIS_URL"] = f"redis://127.0.0.1:{alone.port}"
    assert "spider-server migrate" in refusal(alone, "--web-only")


def test_a_taken_metrics_address_is_told_in_a_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        service = Service(tmp_path, DATABASE_URL="", SPIDER_METRICS_ADDRESS=address)
        assert "Change SPIDER_METRICS_ADDRESS" in refusal(service)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=["ctrl-c", "terminate"])
def test_it_stops_cleanly_while_compiling_and_with_a_socket_open(tmp_path, monkeypatch, how):
    cache, started_in = tmp_path / "empty cache", tmp_path / "started in"
    started_in.mkdir()
    monkeypatch.chdir(started_in)
    with Service(tmp_path, stocked=False, NUMBA_CACHE_DIR=str(cache)) as service:
        with open_socket(service.url, "/ws/daily/today/1") as board:
            hear(board)
            server = psutil.Process(service.process.pid)
            compilers = until(lambda: (found := server.children(recursive=True))[1:] and found)
            service.process.send_signal(how)
            assert service.process.wait(30) == 0
        until(lambda: not any(map(is_alive, compilers)), 10)
    log = service.log.read_text()
    assert log.endswith("Stopped.\n")
    assert "Traceback" not in log
    assert list(started_in.iterdir()) == []


def test_a_killed_server_comes_back_a_week_later_with_nothing_lost(tmp_path):
    with Service(tmp_path) as service:
        token = sign_up(service)["token"]
        ann, key = api(service, token), (service.data_dir / "secret-key").read_text()
        service.wait_for_daily(1)
        game = ann.post("/daily/today/1/play").json()
        moves = f"/games/{game['id']}/moves"
        ann.post(moves, json={"after": 0, "moves": ["D", "D"], "password": PASSWORD})
        answered = ann.post(moves, json={"after": 0, "moves": ["D"]}).json()
        service.kill()

        week_ago = "import datetime as d; w = d.timedelta(7)\n"
        week_ago += "for it in Daily.objects.all(): it.date -= w; it.save()\n"
        secret = shell(service, f"{week_ago}print(Game.objects.get().deal.secret)")
        service.start()
        service.wait_for_daily(1)
        assert ann.get("/daily/today/1").json()["deal"] != game["deal"]
        stored = ann.get(f"/games/{game['id']}").json()
        assert (stored["move_count"], stored["position"]) == (1, answered["position"])
        assert (service.data_dir / "secret-key").read_text() == key
        outages = "from server.games.models import Outage; print(Outage.objects.count())"
        assert shell(service, outages) == "1"
    log = service.log.read_text()
    assert not [text for text in (token, PASSWORD, key) if text in log]
    assert len(secret) == 64
    assert not leaks(log, Deal(secret=secret))


def test_a_claimed_address_counts_for_nothing_without_a_proxy(tmp_path):
    rate = RATES["exports"]
    with Service(tmp_path, SPIDER_RATE_LIMITS="on") as service, api(service) as visitor:
        until(lambda: time.time() % rate.seconds < rate.seconds - 30)
        for n in range(rate.requests + 1):
            claim = {"X-Forwarded-For": f"127.0.1.{n}"}
            last = visitor.get("/daily/2020-01-01/1/leaderboard.csv", headers=claim)
    assert last.status_code == 429


def test_static_files_of_old_releases_are_removed_but_for_the_last(tmp_path):
    service = Service(tmp_path)
    static = service.data_dir / "static"
    for days, name in enumerate(["previous", "older", "oldest"], 1):
        (static / name / "css").mkdir(parents=True)
        os.utime(static / name, (time.time() - days * 86400,) * 2)
    with service:
        page = api(service).get(service.url).text
    [current] = {folder.name for folder in static.iterdir()} - {"previous"}
    assert f"/static/{current}/" in page
    assert (static / "previous").is_dir()
