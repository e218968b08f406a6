"""Signing up, passwords, tokens, invites, bans and deletion."""

import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Final

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import MinimumLengthValidator, validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.db.models import F
from django.utils import timezone

from server.accounts.models import (
    DELETED_PREFIX,
    FollowUp,
    Invite,
    Letter,
    Mailbox,
    Player,
    RecoveryCode,
    RetiredName,
    Token,
    digest_of,
    name_columns,
    name_key,
)
from server.accounts.selectors import ban_notice
from server.accounts.services import follow_ups
from server.accounts.services.names import (
    GUEST_PREFIX,
    checked_name,
    name_taken,
    require_free,
    retire,
)
from server.api.fields import invalid_fields
from server.core import site
from server.core.database import writing
from server.core.errors import ApiError
from spider.words import say, say_counted

TOKEN_PREFIX = "spider_"

#: Each gives its app's part of "export my data". `server.hosting.reactions` fills this in.
EXPORTS: Final[list[Callable[[Player], Mapping[str, object]]]] = []
#: Each is given a guest, and the player whom they have just logged in as.
ON_GUESTS_LOGIN: Final[list[Callable[[Player, Player], None]]] = []


def note_login(before: object, player: Player) -> None:
    """`before` is whoever the request came from."""
    if isinstance(before, Player) and before.guest and not player.guest and before != player:
        for react in ON_GUESTS_LOGIN:
            react(before, player)


def create_guest() -> Player:
    if settings.INVITE_ONLY:
        message = say(
            "This server is by invitation. Ask %(contact)s for a code, and sign up.",
            contact=site.contact(),
        )
        raise ApiError("forbidden", message, invite_only=True)
    while True:  # the name is short enough to read in a lobby, and so may be taken
        guest = Player(username=GUEST_PREFIX + secrets.token_hex(3), guest=True)
        guest.set_unusable_password()
        with suppress(IntegrityError), writing():
            guest.save(force_insert=True)
            return guest


def register(
    *,
    username: str,
    password: str | None,
    bot: bool,
    invite: str = "",
    guest: Player | None = None,
    also: Callable[[Player], None] = lambda player: None,
) -> Player:
    """A new player, or `guest` with a name and all their games. `also` shares the transaction."""
    if guest and bot:
        raise invalid_fields(
            {"bot": [say("A guest cannot become a bot; sign up without a login.")]}
        )
    player = Player(username=checked_name(username), bot=bot)
    if password is None:
        player.set_unusable_password()
    else:
        set_password(player, password, "password")
    try:
        with writing():
            require_free(player.username)  # a lookalike may have come during the hashing
            if settings.INVITE_ONLY:
                _use_invite(invite)
            if guest is None:
                player.save(force_insert=True)
                also(player)
                return player
            player = _upgrade(guest, player)
            also(player)
    except IntegrityError:
        raise name_taken() from None
    follow_ups.work_on(player)
    return player


@writing()
def choose_language(player: Player, language: str) -> None:
    if language not in dict(settings.LANGUAGES):
        raise ApiError("invalid", say("This server does not have that language."))
    Player.objects.filter(id=player.id).update(language=language)


def check_credentials(*, username: str, password: str) -> Player:
    player = authenticate(username=username, password=password)
    if isinstance(player, Player):
        return player
    banned = Player.objects.filter(name_key=name_key(username), is_active=False).first()
    if banned and banned.check_password(password):
        raise ban_notice(banned)
    raise ApiError("unauthenticated", say("The name or the password is wrong."))


def issue_token(player: Player, name: str = "") -> tuple[Token, str]:
    """The stored record, and the token itself, which cannot be recovered later."""
    secret = TOKEN_PREFIX + secrets.token_hex(24)
    with writing():
        return Token.objects.create(player=player, digest=digest_of(secret), name=name), secret


@writing()
def revoke_token(player: Player, token_id: str) -> None:
    deleted, _ = player.tokens.filter(id=token_id).delete()
    if not deleted:
        raise ApiError("not_found", say("You have no such token."))


def confirm_password(player: Player, password: str) -> None:
    if not player.check_password(password):
        raise invalid_fields({"password": [say("This is not your current password.")]})


def change_password(player: Player, new_password: str) -> None:
    """Ends the player's browser sessions, since each is tied to the password it began with."""
    set_password(player, new_password, "new_password")
    with writing():
        player.save(update_fields=["password"])


def set_banned(player: Player, banned: bool, reason: str = "") -> None:
    """The player is shown `reason`."""
    with writing():
        player.is_active, player.ban_reason = not banned, reason
        player.save(update_fields=["is_active", "ban_reason"])
        player.follow_ups.create(kind=FollowUp.Kind.UPDATE)
    follow_ups.work_on(player)


def note_visit(player: Player) -> None:
    """At most once a day, so that a request seldom has to write."""
    now = timezone.now()
    if now - (player.last_login or player.created_at) >= timedelta(days=1):
        with writing():
            Player.objects.filter(id=player.id).update(last_login=now)


def delete_player(player: Player) -> None:
    """Removes the account with its games and results."""
    close_account(player)
    follow_ups.work_on(player)


@writing()
def close_account(player: Player) -> None:
    """The start of a deletion: the name is gone, and nobody can log in. A sweep does the rest."""
    same = Player.objects.filter(id=player.id)
    if stored := same.select_for_update().first():
        if not (stored.guest or stored.deleted):
            retire(stored.username)
        name = DELETED_PREFIX + secrets.token_hex(6)
        nameless = name_columns(name) | {"ban_reason": ""}
        same.update(**nameless, password=make_password(None), is_staff=False)
        player.tokens.all().delete()
        for way_in in (RecoveryCode, Mailbox, Letter):
            way_in.objects.filter(player=player).delete()
        SocialAccount.objects.filter(user=player).delete()
        RetiredName.objects.filter(player=player).update(player=None)
        player.follow_ups.create(kind=FollowUp.Kind.DELETION)


@writing()
def create_invite(*, uses: int = 1, note: str = "", expires_at: datetime | None = None) -> str:
    """The code, which cannot be recovered later."""
    code = secrets.token_hex(10)
    Invite.objects.create(digest=digest_of(code), uses_left=uses, note=note, expires_at=expires_at)
    return code


def set_password(player: Player, password: str, field: str) -> None:
    """Hashing is slow on purpose, so this is never called inside a transaction."""
    try:
        validate_password(password, player)
    except ValidationError as error:
        raise invalid_fields({field: list(map(_password_fault, error.error_list))}) from None
    player.set_password(password)


def _password_fault(fault: ValidationError) -> str:
    """Django's own catalogues lack some of these, and leave a field's name in English."""
    faults = {
        "password_too_short": say_counted(
            "This password is too short. It must contain at least %(count)s character.",
            "This password is too short. It must contain at least %(count)s characters.",
            MinimumLengthValidator().min_length,
        ),
        "password_too_similar": say("The password is too similar to the username."),
        "password_too_common": say("This password is too common."),
        "password_entirely_numeric": say("This password is entirely numeric."),
    }
    return faults.get(fault.code or "", fault.messages[0])


def _use_invite(code: str) -> None:
    usable = Invite.objects.filter(digest=digest_of(code.strip().lower()), uses_left__gt=0)
    if not usable.exclude(expires_at__lte=timezone.now()).update(uses_left=F("uses_left") - 1):
        message = say(
            "This server is by invitation. Ask %(contact)s for a valid invite code.",
            contact=site.contact(),
        )
        raise ApiError("forbidden", message)


def _upgrade(guest: Player, details: Player) -> Player:
    player = Player.objects.select_for_update().filter(id=guest.id, guest=True).first()
    if player is None or player.deleted:
        raise ApiError("invalid", say("This guest has already signed up, or has been deleted."))
    player.username, player.password, player.guest = details.username, details.password, False
    player.save()
    player.follow_ups.create(kind=FollowUp.Kind.UPDATE)
    return player
