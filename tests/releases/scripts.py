"""Runs this folder's scripts on the code of any release. Each reads JSON and prints JSON."""

import json
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
CHECKOUT = HERE.parents[1]
#: A folder for each released format version.
RELEASES = sorted(file.parent for file in HERE.glob("*/visit.json.gz"))

_SETTINGS = {
    "DJANGO_SETTINGS_MODULE": "server.settings",
    "SPIDER_SECRET_KEY": "only for the recorded releases " * 2,
    "SPIDER_RATE_LIMITS": "off",
    "SPIDER_MIN_MS_PER_MOVE": "150",
}


def run_script(name, code, settings, given=None):
    """`code` is the folder that holds the release's `spider` and `server`."""
    done = subprocess.run(
        [sys.executable, "-P", HERE / f"{name}.py"],
        env=os.environ | _SETTINGS | settings | {"PYTHONPATH": str(code)},
        input=json.dumps(given),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[-5000:]
    return json.loads(done.stdout)
