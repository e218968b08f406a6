"""Challenges and their seats, the queue for pairing, the computer's plans, ratings and blocks."""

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
from server.challenges.models.peace import Block, InvitationChoice, Senders
from server.challenges.models.ratings import Rating

__all__ = [
    "Answer",
    "Block",
    "Cancellation",
    "Challenge",
    "InvitationChoice",
    "Origin",
    "Plan",
    "Rating",
    "Seat",
    "Senders",
    "Ticket",
    "challenge_topic",
]
