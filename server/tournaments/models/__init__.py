"""Tournaments, their rounds and entrants, and the results that an organiser has struck."""

from server.tournaments.models.tournaments import (
    Delay,
    Entrant,
    Round,
    Standing,
    Strike,
    Tournament,
)

__all__ = ["Delay", "Entrant", "Round", "Standing", "Strike", "Tournament"]
