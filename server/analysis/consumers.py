from typing import Any, Literal, TypedDict

from server.analysis.models import Kind, job_topic
from server.analysis.payloads import CoachingJson, ReviewJson, coaching_json, review_json
from server.api.sockets import Protocol
from server.games.services import playing
from server.realtime.consumers import StateConsumer
from server.realtime.feeds import Subject


class ReviewMessageJson(TypedDict):
    type: Literal["review"]
    review: ReviewJson


class ReviewConsumer(StateConsumer):
    """The progress, then the result, of a game's review."""

    protocol = Protocol([ReviewMessageJson])

    def subject(self, **path: Any) -> Subject:
        game_id = playing.ended_game(path["id"]).id
        topic = job_topic(Kind.REVIEW, game_id)
        return Subject(topic, (topic,), lambda: {"type": "review", "review": review_json(game_id)})


class CoachMessageJson(TypedDict):
    type: Literal["coach"]
    coach: CoachingJson


class CoachConsumer(StateConsumer):
    """The progress, then the result, of the coach's report on a game."""

    protocol = Protocol([CoachMessageJson])

    def subject(self, **path: Any) -> Subject:
        game_id = playing.ended_game(path["id"]).id
        topic = job_topic(Kind.COACH, game_id)
        return Subject(topic, (topic,), lambda: {"type": "coach", "coach": coaching_json(game_id)})
