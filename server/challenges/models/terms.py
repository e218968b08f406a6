"""The numbers that challenges are played by."""

from datetime import timedelta
from typing import Final

MIN_SEATS: Final = 2
MAX_SEATS: Final = 50
#: Listed races that one player may be in when they list another.
MAX_LISTED: Final = 3

COUNTDOWN: Final = timedelta(seconds=3)
#: How long `play` makes a player ready, and `join` or `play` shows them as here.
PRESENCE: Final = timedelta(seconds=30)
#: A host who has not called `join` or `play` for this long hands the role on.
AWAY_AFTER: Final = timedelta(seconds=60)
LOBBY_LIFE: Final = timedelta(hours=1)
#: Shorter, since the player who did turn up would rather be paired again.
PAIRED_LOBBY_LIFE: Final = timedelta(seconds=30)
ASYNC_LIFE: Final = timedelta(days=7)

#: Time limits, in seconds.
RACE_LIMIT: Final = 30 * 60
MIN_LIMIT: Final = 5
MAX_LIMIT: Final = int(ASYNC_LIFE.total_seconds())

#: A player who has not asked for this long is no longer waiting to be paired.
TICKET_LIFE: Final = timedelta(seconds=6)

#: Async pairing: how long the second player has to begin, how often two players meet in any
#: 24 hours, and how many of one player's challenges may be waiting for a rival.
TIME_TO_BEGIN: Final = timedelta(hours=24)
MEETINGS_A_DAY: Final = 3
MAX_UNPAIRED: Final = 20

#: A ban gives rivals back what they lost to that player within this time.
GIVEN_BACK_FOR: Final = timedelta(days=30)

#: The computer's pace at each of `spider.player.STRENGTHS`, which would load numba if imported.
SECONDS_A_MOVE: Final = {"beginner": 3.0, "club": 2.0, "expert": 1.2}
