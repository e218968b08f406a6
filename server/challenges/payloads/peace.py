"""A player's own blocks, and their choice of who may invite them."""

from typing import Annotated, Literal, TypedDict, cast

from server.accounts.models import Player
from server.accounts.payloads import PlayerJson, player_json
from server.api.paging import PageJson
from server.api.times import Time, iso
from server.challenges.models import Block
from server.challenges.selectors.peace import senders_for

SendersName = Literal["anyone", "registered", "known", "nobody"]


class BlockJson(PlayerJson):
    blocked_at: Time


class BlockPageJson(PageJson):
    entries: list[BlockJson]


class InvitationChoiceJson(TypedDict):
    senders: Annotated[SendersName, "Who may invite the caller by name."]


def block_json(block: Block) -> BlockJson:
    return {
        **player_json(block.blocked),
        "username": block.blocked.public_name,
        "blocked_at": iso(block.created_at),
    }


def choice_json(player: Player) -> InvitationChoiceJson:
    return {"senders": cast(SendersName, senders_for(player).value)}


def export(player: Player) -> dict[str, object]:
    blocks = player.blocks.select_related("blocked").order_by("-id")
    return {"blocks": list(map(block_json, blocks)), "invitations": choice_json(player)}
