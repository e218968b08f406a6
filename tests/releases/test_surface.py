"""A program that follows the last release's manual still finds all that it uses."""

import copy
import json

import pytest

from tests.releases.scripts import CHECKOUT, HERE, run_script


@pytest.fixture(scope="module")
def today():
    return run_script("surface", CHECKOUT, {})


def breaks(released, now):
    found = []
    for owner, offered in released["offers"].items():
        gone = set(offered) - set(now["offers"].get(owner, ()))
        needed = set(now["needs"].get(owner, ())) - set(released["needs"].get(owner, ()))
        found += [f"{owner} has lost {name}" for name in sorted(gone)]
        found += [f"{owner} now needs {name}" for name in sorted(needed)]
    return found


def test_nothing_is_gone_and_nothing_more_is_needed(today):
    assert breaks(json.loads((HERE / "surface.json").read_text()), today) == []


@pytest.mark.parametrize(
    ("owner", "name"),
    [
        ("spider", "verify"),
        ("spider:deal", "0: suits"),
        ("spider:Game", ".play_all"),
        ("spider solve", "--short"),
        ("spider-server serve", "--web-only"),
        ("GET /api/v1/challenges/{id}", "200.standings[].rank: null"),
        ("POST /api/v1/games", "body.winnable: boolean"),
        ("pages", "/healthz"),
        ("sockets", "/ws/me"),
        ("queues", "clock"),
        ("settings", "SPIDER_GUEST_DAYS"),
    ],
)
def test_each_kind_of_break_is_noticed(today, owner, name):
    changed = copy.deepcopy(today)
    changed["offers"][owner].remove(name)
    changed["needs"].setdefault(owner, []).append("more")
    assert breaks(today, changed) == [
        f"{owner} has lost {name}",
        f"{owner} now needs more",
    ]
