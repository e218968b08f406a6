from typing import Annotated, TypedDict

from server.accounts.models import Player, Token
from server.api.json_schema import Keywords
from server.api.paging import PageJson
from server.api.times import Time, iso


class PlayerJson(TypedDict):
    id: str
    username: Annotated[str, Keywords(examples=["tarantula"])]
    bot: bool
    guest: bool


class AccountJson(TypedDict):
    player: PlayerJson
    token: Annotated[str | None, "Shown only this once. Null when `session` was asked for."]


class TokenJson(TypedDict):
    id: str
    name: str
    created_at: Time


class NewTokenJson(TokenJson):
    token: Annotated[str, "Shown only this once."]


class TokenPageJson(PageJson):
    entries: list[TokenJson]


class ServerJson(TypedDict):
    name: Annotated[str, "What the site calls itself."]
    version: str
    invite_only: Annotated[bool, "Whether signing up needs an invite code, and guests are refused."]
    contact: Annotated[str, "Whom to ask for an invite, a new password or the end of a ban."]
    languages: Annotated[list[str], "The codes of those that it can answer in."]
    time_zone: Annotated[str, "Where the day ends."]
    min_ms_per_move: Annotated[int, "A person's ranked win that averages less is held."]
    now: Time


def player_json(player: Player) -> PlayerJson:
    return {"id": player.id, "username": player.username, "bot": player.bot, "guest": player.guest}


def token_json(token: Token) -> TokenJson:
    return {"id": token.id, "name": token.name, "created_at": iso(token.created_at)}
