"""Tournaments, their rounds and entrants, struck results, and what entrants are told."""

from server.tournaments.models.notices import CHANGES, News, Notice
from server.tournaments.models.tournaments import (
    Delay,
    Entrant,
    EntrantState,
    Round,
    Strike,
    Tournament,
)

__all__ = [
    "CHANGES",
    "Delay",
    "Entrant",
    "EntrantState",
    "News",
    "Notice",
    "Round",
    "Strike",
    "Tournament",
]
