"""Runs what docs/bots.md shows, from its own text, against a real server."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

import spider
from spider.bots import play_offline
from spider.client import Client
from tests.spider.client.accounts import guest, unused_name

DOCS = Path(__file__).parents[3] / "docs"
EXAMPLE = DOCS / "examples" / "tidy_bot.py"


def shown(language):
    page = (DOCS / "bots.md").read_text(encoding="utf-8")
    return [dedent(code) for code in re.findall(rf"```{language}\n(.*?) *```", page, re.DOTALL)]


def output_of(service, *command, **variables):
    service.wait_for_daily(1)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "SPIDER_URL": service.url} | variables
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_example_is_short_and_wins_games():
    assert len(EXAMPLE.read_text().splitlines()) < 30
    choose = runpy.run_path(str(EXAMPLE))["choose"]
    assert any(play_offline(choose, spider.deal(1, number)).won for number in range(1, 6))


def test_the_example_plays_the_daily_with_a_new_account(service):
    name = unused_name()
    signing_up = shown("sh")[0].replace("http://127.0.0.1:8000", service.url)
    script = f"{signing_up.replace('my-bot', name)}\npython {EXAMPLE}"
    status = output_of(service, "sh", "-ec", script).strip()
    with Client(service.url) as visitor:
        listed = [e.player for page in visitor.leaderboard(1, league="bots") for e in page.entries]
    assert status == ("won" if name in listed else "resigned")


def test_the_client_example(service):
    with guest(service.url) as client:
        printed = output_of(
            service, sys.executable, "-c", shown("python")[1], SPIDER_TOKEN=client.token
        )
    assert re.fullmatch(r"[1-9]\d* 43\n\[.*\]\n", printed)


def test_the_curl_walk_through(service):
    if not os.environ.get("CI") and not all(map(shutil.which, ("bash", "curl", "jq"))):
        pytest.skip("needs bash, curl and jq")
    [script], [printed] = shown("bash"), shown("text")
    assert output_of(service, "bash", "-ec", script) == printed
