from functools import partial
from typing import Any

from server.accounts.models import Player, inbox_topic
from server.api.sockets import Protocol
from server.directory.payloads.inbox import InboxMessageJson, inbox_json
from server.realtime.consumers import StateConsumer
from server.realtime.feeds import State, Subject


class InboxConsumer(StateConsumer):
    protocol = Protocol([InboxMessageJson], "any player")
    private = True

    def subject(self, **path: Any) -> Subject:
        topic = inbox_topic(self.caller.id)
        return Subject(topic, (topic,), partial(_load, self.caller))


def _load(player: Player) -> State:
    return {"type": "inbox", **inbox_json(player)}
