from typing import Any, Literal, TypedDict

from server.analysis.models import review_topic
from server.analysis.payloads import ReviewJson, review_json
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
        topic = review_topic(game_id)
        return Subject(topic, (topic,), lambda: {"type": "review", "review": review_json(game_id)})
