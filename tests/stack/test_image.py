"""The stack runs on what the Dockerfile installs, and on nothing else."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.support.image import ROOT, Image, image
from tests.support.image_context import context
from tests.support.stack_compose import WEBS, WORKERS

pytestmark = [pytest.mark.stack, pytest.mark.timeout(900), pytest.mark.xdist_group("stack")]

#: Each step notes that it ran.
DOCKERFILE = """
FROM python AS build
WORKDIR /source
COPY requirements.txt .
RUN mkdir -p /opt/spider && echo dependencies >> $STEPS
COPY . .
RUN cp spider/rules.py /opt/spider \\
    && echo source >> $STEPS
"""


def python(stack, code):
    return stack.run(["python", "-c", code]).strip()


@pytest.mark.parametrize("module", ["pytest", "hypothesis", "tests"])
def test_it_has_neither_test_tools_nor_the_checkout(stack, module):
    assert python(stack, f"import importlib.util as u; print(u.find_spec('{module}'))") == "None"


@pytest.mark.parametrize("module", ["spider", "server"])
def test_the_project_is_the_installed_copy(stack, module):
    path = python(stack, f"import {module}; print({module}.__file__)")
    assert path.startswith(f"{image().prefix}/")


@pytest.mark.parametrize("name", [*WEBS, *WORKERS, "beat"])
def test_every_process_runs_from_it(stack, name):
    assert psutil.Process(stack[name].pid).cmdline()[0] == str(image().bin / "python")


def test_the_searches_are_compiled_already(stack):
    code = "from spider import player, puzzles, solver\n"
    code += "player.warm_up(); puzzles.warm_up(); solver.warm_up()"
    env = stack.environment("migrate") | {"NUMBA_DEBUG_CACHE": "1"}
    told = subprocess.check_output(["python", "-c", code], env=env, text=True)
    assert "data loaded" in told
    assert "data saved" not in told


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    files = {
        ".dockerignore": (ROOT / ".dockerignore").read_text(),
        "deploy/Dockerfile": DOCKERFILE,
        "requirements.txt": "",
        "spider/rules.py": "",
        "spider/__pycache__/rules.pyc": "",
        "frontend/static/site.css": "",
        "frontend/package.json": "",
        "tests/conftest.py": "",
        ".env": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setenv("STEPS", str(tmp_path / "steps"))
    return tmp_path


def build(checkout):
    """Every step that has run so far."""
    Image(checkout, checkout / ".venv/image").build()
    return (checkout / "steps").read_text().split()


def test_only_the_source_goes_into_it(checkout):
    expected = {"requirements.txt", "spider/rules.py", "frontend/static/site.css"}
    assert set(context(checkout)) == expected


@pytest.mark.parametrize(
    ("changed", "again"),
    [
        ("tests/conftest.py", []),
        ("spider/rules.py", ["source"]),
        ("requirements.txt", ["dependencies", "source"]),
    ],
)
def test_a_change_repeats_only_the_steps_that_it_reaches(checkout, changed, again):
    build(checkout)
    (checkout / changed).write_text("# changed")
    assert build(checkout) == ["dependencies", "source", *again]


def test_a_failed_step_is_not_taken_for_done(checkout):
    build(checkout)
    (checkout / "spider/rules.py").unlink()
    with pytest.raises(AssertionError, match="RUN cp"):
        build(checkout)
    (checkout / "spider/rules.py").write_text("")
    assert build(checkout) == ["dependencies", "source", "source"]


def test_parallel_runs_share_one_build(checkout):
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(build, [checkout] * 4)) == [["dependencies", "source"]] * 4
