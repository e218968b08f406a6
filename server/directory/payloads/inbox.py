"""What is waiting for a player."""

from typing import Annotated, Literal, TypedDict

from server.accounts.models import Player
from server.directory.payloads.sections import read_all, shape_with
from server.fairplay.payloads import RulingJson, rulings_json
from server.games.models.kinds import KINDS


class _Rulings(TypedDict):
    rulings: Annotated[list[RulingJson], "A result was held, voided or let stand."]


class _Message(_Rulings):
    type: Literal["inbox"]


_SECTIONS = [kind.inbox for kind in KINDS.values()]
InboxJson = shape_with("InboxJson", _Rulings, _SECTIONS)
InboxMessageJson = shape_with("InboxMessageJson", _Message, _SECTIONS)


def inbox_json(player: Player) -> dict[str, object]:
    sections = read_all(player, (kind.inbox for kind in KINDS.values()))
    return {**sections, "rulings": rulings_json(player)}
