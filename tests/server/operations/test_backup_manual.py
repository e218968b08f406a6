"""The manual's own commands make backups that are private and that last."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from server.operations.services import backup_file
from tests.browser.programs import program
from tests.support.service import SPIDER_SERVER, Service
from tests.support.stack_compose import ROOT, SERVICES

MANUAL = (ROOT / "docs/operating.md").read_text()
COMMANDS = re.findall(r"^[^`\n]*spider-server backup .*", MANUAL, re.MULTILINE)
#: Like `docker compose exec`, it runs the command in another folder, and only relays its output.
DOCKER = """#!/bin/bash
set -o pipefail
while [ "$1" != spider-server ]; do shift; done
cd "$VOLUME" && umask 022 && "$@" | cat
"""


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    service = Service(tmp_path_factory.mktemp("installation"), DATABASE_URL="")
    service.manage("migrate")
    return service


@pytest.fixture
def shell(installation, tmp_path):
    """Runs a line in a checkout, where new files are for everyone to read."""
    for name in ("home", "checkout", "volume", "bin"):
        (tmp_path / name).mkdir()
    (tmp_path / "bin/docker").write_text(DOCKER)
    (tmp_path / "bin/docker").chmod(0o700)
    path = [tmp_path / "bin", Path(SPIDER_SERVER).parent, os.environ["PATH"]]
    env = installation.env | {
        "PATH": os.pathsep.join(map(str, path)),
        "HOME": str(tmp_path / "home"),
        "VOLUME": str(tmp_path / "volume"),
    }
    options = {"env": env, "cwd": tmp_path / "checkout", "umask": 0o022, "capture_output": True}
    return lambda line: subprocess.run([program("bash"), "-c", line], **options).returncode


@pytest.mark.parametrize(
    ("line", "folder"),
    [
        *zip(COMMANDS, ["home", "volume", "home"], strict=True),
        ("set -C; spider-server backup - > spider.jsonl.gz", "checkout"),
    ],
)
def test_a_backup_is_private_and_is_not_overwritten(shell, tmp_path, line, folder):
    assert shell(line) == 0
    [file] = tmp_path.glob("*/*.jsonl.gz")
    assert (file.parent.name, file.stat().st_mode & 0o077) == (folder, 0)
    with file.open("rb") as made:
        backup_file.check(made)
    first = file.read_bytes()
    assert shell(line) != 0
    assert file.read_bytes() == first


def test_a_container_works_in_a_private_volume():
    folder = SERVICES["web1"]["working_dir"]
    assert f"backups:{folder}" in SERVICES["web1"]["volumes"]
    assert f"install -d -o spider -m 700 {folder}\n" in (ROOT / "deploy/Dockerfile").read_text()


def test_git_ignores_backups_but_not_those_of_the_releases(tmp_path):
    git = [program("git"), "-C", tmp_path]
    subprocess.run([*git, "init", "--quiet"], check=True)
    (tmp_path / ".gitignore").write_text((ROOT / ".gitignore").read_text())
    private = ["spider.jsonl.gz", "deploy/spider-2031-03-10.jsonl.gz", ".backup-x/draft"]
    asked = [*git, "check-ignore", *private, "tests/releases/9/backup.jsonl.gz"]
    assert subprocess.check_output(asked, text=True).split() == private


def test_the_file_of_secrets_is_private(shell, tmp_path):
    [line] = re.findall(r"^.* deploy/example.env .*", (ROOT / "docs/hosting.md").read_text(), re.M)
    (tmp_path / "checkout/deploy").symlink_to(ROOT / "deploy")
    assert shell(line) == 0
    assert (tmp_path / "checkout/.env").stat().st_mode & 0o077 == 0
