"""The child process in which every search runs."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

import spider
from server.searches import work
from server.searches.process import SearchFailed, SearchProcess
from tests.support.service import is_alive, until


@pytest.fixture
def searches():
    process = SearchProcess()
    yield process
    process.stop()


def test_one_child_starts_on_demand_at_low_priority_and_takes_calls_at_once(searches):
    before = psutil.Process().children()
    with ThreadPoolExecutor() as threads:
        threads.submit(searches.run, time.sleep, 2)
        child = psutil.Process(searches.run(os.getpid))
    assert [each for each in psutil.Process().children() if each not in before] == [child]
    assert searches.run(os.nice, 0) > os.nice(0)


def test_a_search_that_is_killed_is_done_again_in_a_new_child(searches):
    start, children = spider.deal(1, 1), [searches.run(os.getpid)]

    def kill_once(done):
        if len(children) == 1:
            os.kill(children[0], signal.SIGKILL)
            children.append(None)

    report = searches.run(work.coaching, start, [*"DDDDD"], progress=kill_once)
    assert (len(children), searches.run(os.getpid) in children) == (2, False)
    assert report == searches.run(work.coaching, start, [*"DDDDD"], progress=lambda done: None)


def test_a_search_that_fails_or_keeps_killing_its_child_harms_no_other(searches):
    with pytest.raises(SearchFailed, match="ValueError"):
        searches.run(int, "ten")
    with pytest.raises(SearchFailed, match="died twice"):
        searches.run(os._exit, 1)
    assert searches.run(int, "10") == 10


def test_the_child_ends_with_a_parent_that_is_killed():
    code = "import os, time; from server.searches import run\n"
    code += "print(run(os.getpid), flush=True); run(time.sleep, 600)"
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    until(lambda: not is_alive(child), 30)


def test_the_server_itself_loads_no_kernel(service):
    service.wait_for_daily(1)
    with httpx.Client(base_url=f"{service.url}/api/v1", trust_env=False, timeout=60) as api:
        api.headers["Authorization"] = f"Bearer {api.post('/guests').json()['token']}"
        game = api.post("/games", json={"suits": 1, "number": 1}).json()
        assert api.get(f"/games/{game['id']}/hint").json()["moves"]
    server = psutil.Process(service.process.pid)
    has_numba = [
        any("llvmlite" in part.path for part in process.memory_maps())
        for process in (server, *server.children())
    ]
    assert has_numba == [False, True]
