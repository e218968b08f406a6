"""A time limit, and the short spells of compiled work between which it is checked."""

import time
from collections.abc import Callable
from typing import Final

#: Ctrl+C is heard between spells, but each return to Python may have to wait for the GIL.
_LONGEST_SPELL: Final = 0.05
#: A unit of work takes about 20 ns. The margin is for a slower machine, or a busy one.
_WORK_PER_SECOND: Final = 5_000_000


class Deadline:
    """Ends `seconds` from now. Benchmarks on a shared machine pass a CPU clock."""

    def __init__(self, seconds: float, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock = clock
        self._end = clock() + seconds

    @property
    def remaining(self) -> float:
        return self._end - self._clock()

    @property
    def passed(self) -> bool:
        return self._clock() >= self._end

    def within(self, seconds: float) -> "Deadline":
        """A deadline so many seconds from now, or this one if it comes first."""
        return Deadline(min(seconds, self.remaining), self._clock)

    def run(self, spell: Callable[[int], bool]) -> None:
        """Call `spell` with amounts of work until it says that it is done, or time is up."""
        while (remaining := self.remaining) > 0:
            if spell(1 + int(min(remaining, _LONGEST_SPELL) * _WORK_PER_SECOND)):
                return
