from datetime import datetime, timedelta

from django.db.models import Case, CharField, F, Value, When
from django.db.models.functions import Concat, Left
from django.utils import timezone

from server.accounts.models import (
    BANNED_ID_LENGTH,
    BANNED_PREFIX,
    UNFAIR_PLAY,
    Mailbox,
    Player,
    Token,
    digest_of,
    name_key,
)
from server.core import site
from server.core.errors import ApiError
from server.core.limits import RENAME_DAYS
from server.core.statements import Table, fetch
from spider.words import joined, say

_PLAYER, _TOKEN = Table(Player), Table(Token)
_TOKEN_HOLDER = f"""
    SELECT {_PLAYER.columns} FROM {_PLAYER.name}
    JOIN {_TOKEN.name} ON {_TOKEN.name}.player_id = {_PLAYER.name}.id
    WHERE {_TOKEN.name}.digest = %s
"""


def token_holder(token: str) -> Player | None:
    """Raises `unauthenticated` for a banned one."""
    rows = fetch(_TOKEN_HOLDER, digest_of(token))
    player = _PLAYER.read(rows[0]) if rows else None
    if player and not player.is_active:
        raise ban_notice(player)
    return player


def ban_notice(player: Player) -> ApiError:
    """Only for someone who has proven that the account is theirs."""
    reason = UNFAIR_PLAY if player.ban_reason == UNFAIR_PLAY else player.ban_reason
    message = joined(
        say("This account is banned."),
        say("The reason given is “%(reason)s”.", reason=reason)
        if reason
        else say("No reason was given."),
        say("If that is a mistake, ask %(contact)s.", contact=site.contact()),
    )
    return ApiError("unauthenticated", message, banned=True)


def public_name() -> Case:
    """`Player.public_name`, for rows that have a `player`."""
    masked = Concat(Value(BANNED_PREFIX), Left("player_id", BANNED_ID_LENGTH))
    shown = When(player__is_active=True, then=F("player__username"))
    return Case(shown, default=masked, output_field=CharField())


def confirmed_address(player: Player) -> str:
    return Mailbox.objects.filter(player=player).values_list("address", flat=True).first() or ""


def next_rename(player: Player) -> datetime | None:
    """When they may change their name again; None if they may now."""
    then = player.renamed_at and player.renamed_at + timedelta(days=RENAME_DAYS)
    return then if then and then > timezone.now() else None


def lock_player(player: Player) -> None:
    """Until the transaction ends, so that the player's requests pass a limit one at a time."""
    list(Player.objects.select_for_update(no_key=True).filter(id=player.id).values_list("id"))


def known_player(username: str) -> Player:
    if player := player_named(username):
        return player
    raise ApiError("not_found", say("There is no such player."))


def player_named(username: str) -> Player | None:
    """In any letter case."""
    return Player.objects.filter(name_key=name_key(username), is_active=True).first()
