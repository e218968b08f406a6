from datetime import datetime
from typing import Annotated, TypedDict

from allauth.socialaccount.models import SocialAccount
from django.conf import settings

from server.accounts.models import Mailbox, Player, RecoveryCode, Token
from server.accounts.selectors import next_rename
from server.api.json_schema import Keywords
from server.api.paging import PageJson
from server.api.times import Time, iso
from server.core.words import worded
from server.web.addresses import public_url


class PlayerJson(TypedDict):
    id: str
    username: Annotated[str, Keywords(examples=["tarantula"])]
    bot: bool
    guest: bool


class CallJson(TypedDict):
    """Something that needs the player now: others are waiting, or their clock is running."""

    id: Annotated[str, "The same for as long as it is about the same thing."]
    url: Annotated[str, "The page to go to."]
    news: str
    starts_at: Annotated[Time | None, "If it has a start, `news` holds only from then on."]
    before: Annotated[str | None, "What holds until `starts_at`."]


class CallsJson(TypedDict):
    calls: list[CallJson]


class AccountJson(TypedDict):
    player: PlayerJson
    token: Annotated[str | None, "Shown only this once. Null when `session` was asked for."]


class RecoveryCodeJson(TypedDict):
    recovery_code: Annotated[str, "For `POST /recover`. Shown only this once."]


class NewAccountJson(AccountJson, RecoveryCodeJson):
    pass


class ProviderJson(TypedDict):
    id: str
    name: str
    linked: bool


class AccessJson(TypedDict):
    has_password: bool
    recovery_code_made_at: Time | None
    email: Annotated[str | None, "The address that has been confirmed."]
    pending_email: Annotated[str | None, "One that is still to be confirmed."]
    providers: Annotated[list[ProviderJson], "Those that this server offers."]
    next_rename_at: Annotated[Time | None, "Null if the name can be changed now."]


class SignInJson(TypedDict):
    url: Annotated[str, "The provider's page, to which the browser is to go."]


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


def access_json(player: Player) -> AccessJson:
    code = RecoveryCode.objects.filter(player=player).first()
    mailbox = Mailbox.objects.filter(player=player).first() or Mailbox()
    linked = set(SocialAccount.objects.filter(user=player).values_list("provider", flat=True))
    rename_at = next_rename(player)
    return {
        "has_password": player.has_usable_password(),
        "recovery_code_made_at": iso(code.created_at) if code else None,
        "email": mailbox.address or None,
        "pending_email": mailbox.pending or None,
        "providers": [
            {"id": id, "name": provider.name, "linked": provider.issuer in linked}
            for id, provider in settings.SIGN_INS.items()
        ],
        "next_rename_at": iso(rename_at) if rename_at else None,
    }


def export_access(player: Player) -> dict[str, object]:
    identities = SocialAccount.objects.filter(user=player).order_by("id")
    return {
        "access": access_json(player),
        "renamed_at": iso(player.renamed_at) if player.renamed_at else None,
        "sign_ins": [
            {
                "provider": each.provider,
                "id": each.uid,
                "linked_at": iso(each.date_joined),
                "used_at": iso(each.last_login),
            }
            for each in identities
        ],
    }


def token_json(token: Token) -> TokenJson:
    return {"id": token.id, "name": token.name, "created_at": iso(token.created_at)}


def call_json(
    id: str, page: str, news: str, starts_at: datetime | None = None, before: str = ""
) -> CallJson:
    return {
        "id": id,
        "url": public_url(page),
        "news": worded(news),
        "starts_at": iso(starts_at),
        "before": worded(before) if starts_at else None,
    }
