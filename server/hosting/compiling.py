"""Gets the compiled searches ready without slowing requests.

Compiling is Python code that holds the GIL for many seconds, so child processes do it. They fill
numba's cache on disk, which this process then loads in a moment.
"""

import gc
import logging
import subprocess
import sys
import threading
from collections.abc import Sequence
from importlib import import_module

logger = logging.getLogger(__name__)

SOLVER = "spider.solver"
PLAYER = "spider.player"
#: Loading from the cache takes less than this; anything slower is a compile.
QUIET_SECONDS = 4


class Kernels:
    def __init__(self, packages: Sequence[str]) -> None:
        self.ready = threading.Event()
        self._packages = packages
        self._children = [
            # A session of their own keeps a terminal's Ctrl+C, and its traceback, from them.
            subprocess.Popen(
                [sys.executable, "-P", "-c", f"import {name}; {name}.warm_up()"],
                stdin=subprocess.DEVNULL,
                start_new_session=True,
            )
            for name in packages
        ]
        self._stopped = False
        threading.Thread(target=self._load, name="kernels", daemon=True).start()

    def stop(self) -> None:
        self._stopped = True
        for child in self._children:
            child.kill()
            child.wait()

    def _load(self) -> None:
        try:
            self._children[0].wait(QUIET_SECONDS)
        except subprocess.TimeoutExpired:
            logger.info("Compiling the searches, once. Practice games can be played meanwhile.")
        for child in self._children:
            child.wait()
        if not self._stopped:
            for name in self._packages:
                import_module(name).warm_up()
            gc.collect()
            gc.freeze()  # numba's objects would otherwise be most of each full collection's work
            self.ready.set()
