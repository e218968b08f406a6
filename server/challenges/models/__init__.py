"""Challenges and their seats, the queue for pairing, the computer's plans, and ratings."""

from server.challenges.models.challenges import (
    Answer,
    Cancellation,
    Challenge,
    Origin,
    Plan,
    Seat,
    Ticket,
    challenge_topic,
)
from server.challenges.models.ratings import Rating

__all__ = [
    "Answer",
    "Cancellation",
    "Challenge",
    "Origin",
    "Plan",
    "Rating",
    "Seat",
    "Ticket",
    "challenge_topic",
]
