"""A typed client for a Spider Arena server. It logs its waits and retries at level INFO."""

from spider.client.api import Client
from spider.client.clubs import Club
from spider.client.coaching import Coaching
from spider.client.errors import ApiError, BadAnswer, ClientError, Unreachable
from spider.client.inbox import Inbox
from spider.client.puzzles import Puzzle
from spider.client.records import (
    Challenge,
    Daily,
    Entry,
    Game,
    Leaderboard,
    Profile,
    Replay,
    Standings,
)
from spider.client.tournaments import Tournament

__all__ = [
    "ApiError",
    "BadAnswer",
    "Challenge",
    "Client",
    "ClientError",
    "Club",
    "Coaching",
    "Daily",
    "Entry",
    "Game",
    "Inbox",
    "Leaderboard",
    "Profile",
    "Puzzle",
    "Replay",
    "Standings",
    "Tournament",
    "Unreachable",
]
