"""Runs the tests in frontend/checks, which need Node and none of its packages."""

import subprocess
from pathlib import Path

import pytest

from tests.browser.programs import program

CHECKS = sorted(Path(__file__).parents[2].glob("frontend/checks/*.test.js"))


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.name)
def test_under_node(check):
    run = subprocess.run([program("node"), "--test", check], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr


def test_the_rules_are_among_them():
    assert "rules.test.js" in [check.name for check in CHECKS]
