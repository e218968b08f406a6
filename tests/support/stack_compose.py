"""Reads docker-compose.yml, so that the tests run what a deployment runs."""

import re
import shlex
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]
COMPOSE_FILE = ROOT / "docker-compose.yml"
SERVICES = yaml.safe_load(COMPOSE_FILE.read_text())["services"]
WEBS = [name for name in SERVICES if name.startswith("web")]
WORKERS = [name for name in SERVICES if name.startswith("worker")]

_VARIABLE = re.compile(r"\$\{(\w+)(?::([-?])([^}]*))?\}")


def command(name, swaps):
    """`swaps` puts this machine's addresses and paths in place of the container's."""
    words = shlex.split(SERVICES[name]["command"])
    assert set(swaps) <= set(words), f"{name}'s command has changed"
    return [str(swaps.get(word, word)) for word in words]


def environment(name, dotenv):
    def value(match):
        variable, kind, rest = match.groups()
        return dotenv.get(variable, rest) if kind == "-" else dotenv[variable]

    given = SERVICES[name].get("environment", {})
    return {key: _VARIABLE.sub(value, text) for key, text in given.items()}
