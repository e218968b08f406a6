"""Games and their logs, the contests that they are played in, boards, and events."""

from server.games.models.boards import Band, Board, Tier
from server.games.models.contests import Contest, Mode, Phase
from server.games.models.events import Event
from server.games.models.games import Game, League, Status, StoredMove

__all__ = [
    "Band",
    "Board",
    "Contest",
    "Event",
    "Game",
    "League",
    "Mode",
    "Phase",
    "Status",
    "StoredMove",
    "Tier",
]
