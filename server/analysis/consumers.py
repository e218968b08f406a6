from collections.abc import Callable
from typing import Any, Literal, TypedDict

from server.accounts.models import player_topic
from server.analysis.models import Kind, job_topic
from server.analysis.payloads import CoachingJson, ReviewJson, coaching_json, review_json
from server.api.sockets import Protocol
from server.games.services import playing
from server.realtime.consumers import StateConsumer
from server.realtime.feeds import State, Subject


class ReviewMessageJson(TypedDict):
    type: Literal["review"]
    review: ReviewJson


class ReviewConsumer(StateConsumer):
    """The progress, then the result, of a game's review."""

    protocol = Protocol([ReviewMessageJson])

    def subject(self, **path: Any) -> Subject:
        game_id = path["id"]
        return _subject(
            Kind.REVIEW, game_id, lambda: {"type": "review", "review": review_json(game_id)}
        )


class CoachMessageJson(TypedDict):
    type: Literal["coach"]
    coach: CoachingJson


class CoachConsumer(StateConsumer):
    """The progress, then the result, of the coach's report on a game."""

    protocol = Protocol([CoachMessageJson])

    def subject(self, **path: Any) -> Subject:
        game_id = path["id"]
        return _subject(
            Kind.COACH, game_id, lambda: {"type": "coach", "coach": coaching_json(game_id)}
        )


def _subject(kind: Kind, game_id: str, load: Callable[[], State]) -> Subject:
    """The job goes with its game, and the game with its player."""
    game, topic = playing.ended_game(game_id), job_topic(kind, game_id)
    return Subject(topic, (topic, game.topic, player_topic(game.player_id)), load)
