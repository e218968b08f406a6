"""The numbers that tournaments are played by."""

from datetime import timedelta
from typing import Final

MAX_NAME: Final = 60
MAX_REASON: Final = 200
MAX_ROUNDS: Final = 30
MAX_ENTRANTS: Final = 500
#: Removed players are remembered, so that they cannot come back.
MAX_EVER_ENTERED: Final = 1_000
#: Of one organiser's tournaments, how many may be coming or under way.
MAX_UNFINISHED: Final = 20
#: The same with next week's repeats, which one under way already has.
MAX_WITH_REPEATS: Final = 2 * MAX_UNFINISHED

#: In seconds: the bounds of a time limit, a break and a window, and their defaults.
MIN_SECONDS: Final = 5
MAX_SECONDS: Final = 31 * 86_400
RACE_LIMIT: Final = 30 * 60
RACE_BREAK: Final = 60
WINDOW: Final = 86_400

COUNTDOWN: Final = timedelta(seconds=3)
#: A race round closes once every game that is left has gone this long without a move.
#: Neither this nor the lives below count time when the server was down.
IDLE: Final = timedelta(seconds=120)
#: A round that could not begin within this time of its start gets a new one, as after an outage.
LATE: Final = timedelta(seconds=5)
#: How often an empty pool is asked again.
POOL_RETRY: Final = timedelta(seconds=1)

#: How far ahead a start may be, and how far in the past, for a clock that is a little slow.
LONGEST_NOTICE: Final = timedelta(days=366)
CLOCK_SLACK: Final = timedelta(minutes=1)
#: After these, a tournament that has no start, is paused or has no players ends by itself.
#: An async round waits for a first player for as long as its window, if that is longer.
UNSTARTED_LIFE: Final = timedelta(days=30)
PAUSED_LIFE: Final = timedelta(days=30)
EMPTY_LIFE: Final = timedelta(hours=1)
#: A weekly tournament stops repeating when nobody has entered this many in a row.
EMPTY_WEEKS: Final = 4

#: A live tournament is in its entrants' inboxes from this long before its start.
STARTS_SOON: Final = timedelta(hours=1)
#: An async round's second reminder comes when this share of its window is left.
LAST_CALL: Final = 1 / 4
#: Open inboxes learn this late that a live one is under way, when everyone has their cards.
UNDER_WAY_AFTER: Final = timedelta(seconds=15)
