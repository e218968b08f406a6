"""A time limit, and the short spells of compiled work between which it is checked."""

import time
from collections.abc import Callable
from typing import Final

#: Ctrl+C is heard between spells. Each return to Python may also have to wait for the GIL.
_LONGEST_SPELL: Final = 0.02
#: A unit of work takes about 10 ns; this allows for a far slower machine.
_WORK_PER_SECOND: Final = 20_000_000


class Deadline:
    def __init__(self, seconds: float, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock = clock
        self._end = clock() + seconds

    @property
    def remaining(self) -> float:
        return self._end - self._clock()

    @property
    def passed(self) -> bool:
        return self.remaining <= 0

    def run(self, spell: Callable[[int], bool]) -> bool:
        """Call `spell` with amounts of work until it says that it is done. False if time ran out."""
        while (remaining := self.remaining) > 0:
            if spell(1 + int(min(remaining, _LONGEST_SPELL) * _WORK_PER_SECOND)):
                return True
        return False
