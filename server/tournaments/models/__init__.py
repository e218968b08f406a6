"""Tournaments, their rounds and entrants, and the results that an organiser has struck."""

from server.tournaments.models.tournaments import (
    Delay,
    Entrant,
    EntrantState,
    Round,
    Strike,
    Tournament,
)

__all__ = ["Delay", "Entrant", "EntrantState", "Round", "Strike", "Tournament"]
