from functools import partial
from typing import Any, Literal, TypedDict

from server.api.sockets import Protocol
from server.challenges.payloads.challenges import ChallengeJson, challenge_json
from server.challenges.selectors.challenges import challenge_by_id
from server.challenges.services import lifecycle
from server.realtime.consumers import StateConsumer
from server.realtime.feeds import State, Subject


class ChallengeMessageJson(TypedDict):
    type: Literal["challenge"]
    challenge: ChallengeJson


class ChallengeConsumer(StateConsumer):
    """Players and spectators all see the same, so one read serves every socket of a challenge."""

    protocol = Protocol([ChallengeMessageJson])

    def subject(self, **path: Any) -> Subject:
        topic = challenge_by_id(path["id"]).contest.topic
        load = partial(_load_challenge, path["id"])
        return Subject(topic, (topic,), load, news=_without_clocks, fades=_is_lobby)


def _is_lobby(state: State) -> bool:
    """Its marks of who is here, ready and the host each last for a time."""
    return bool(state["challenge"]["mode"] == "race" and state["challenge"]["status"] == "open")


def _load_challenge(challenge_id: str) -> State:
    return {"type": "challenge", "challenge": challenge_json(lifecycle.current(challenge_id))}


def _without_clocks(state: State) -> object:
    challenge = state["challenge"]
    standings = [entry | {"elapsed_ms": None} for entry in challenge["standings"]]
    return challenge | {"now": None, "standings": standings}
