"""Gets the compiled searches ready in the child, the first time that each is needed."""

import sys
import threading
import time
from functools import cache
from typing import Final

from server.searches.process import SearchProcess

#: Loading from numba's cache on disk takes less CPU time than this. Anything longer is a compile.
_LOADING_SECONDS: Final = 4

_solver_turn, _player_turn = threading.Lock(), threading.Lock()


def load_solver() -> None:
    with _solver_turn:
        _load_solver()


def load_player() -> None:
    with _player_turn:
        _load_player()


@cache
def _load_solver() -> None:
    from spider import solver

    loaded = threading.Event()
    threading.Thread(target=_compile_player_meanwhile, args=[loaded]).start()
    try:
        solver.warm_up()
    finally:
        loaded.set()


@cache
def _load_player() -> None:
    from spider import player

    player.warm_up()


def _compile_player_meanwhile(solver_loaded: threading.Event) -> None:
    """One process compiles on one core, so a second one fills the cache for the player."""
    began = time.process_time()
    while not solver_loaded.wait(0.5):
        if time.process_time() - began > _LOADING_SECONDS:
            print("Compiling the searches, once. Games can be played meanwhile.", file=sys.stderr)
            with _player_turn:
                second = SearchProcess()
                second.run(load_player)
                second.stop()
            return
