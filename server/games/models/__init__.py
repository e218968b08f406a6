"""Games and their logs, the contests that they are played in, boards, events and outages."""

from server.games.models.boards import Band, Board, Tier
from server.games.models.contests import Contest, Mode, Phase
from server.games.models.events import Event
from server.games.models.games import Game, League, Status, StoredMove
from server.games.models.storage import Storage
from server.games.models.uptime import Outage, Pulse

__all__ = [
    "Band",
    "Board",
    "Contest",
    "Event",
    "Game",
    "League",
    "Mode",
    "Outage",
    "Phase",
    "Pulse",
    "Status",
    "Storage",
    "StoredMove",
    "Tier",
]
