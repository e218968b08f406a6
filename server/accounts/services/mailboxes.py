"""Players' email addresses. A request only queues a letter, which `letters` sends."""

from contextlib import suppress
from datetime import timedelta
from typing import Final

from django.conf import settings
from django.core.signing import BadSignature, TimestampSigner
from django.utils import timezone, translation

from server.accounts.models import Letter, Mailbox, Player
from server.core.database import writing
from server.core.errors import ApiError
from server.core.limits import MAX_ACCOUNTS_AN_EMAIL
from server.ids import ID_LENGTH
from server.web.addresses import public_url
from spider.words import say

LIFETIME: Final = timedelta(days=1)


def require_mail() -> None:
    if not settings.EMAIL_ENABLED:
        raise ApiError("forbidden", say("This server sends no email."))


@writing()
def add(player: Player, address: str) -> None:
    """An address that was confirmed before stays in use until this one is."""
    Mailbox.objects.update_or_create(player=player, defaults={"pending": address})
    _queue(address, player)


@writing()
def remove(player: Player) -> None:
    Mailbox.objects.filter(player=player).delete()
    Letter.objects.filter(player=player).delete()


@writing()
def ask_for_reset(address: str) -> None:
    """It never looks the address up, so not even its speed shows whether that is known."""
    _queue(address, None)


def confirmation_link(mailbox: Mailbox) -> str:
    return public_url(f"/confirm-email#{_signer(mailbox).sign(mailbox.player_id)}")


@writing()
def confirm(code: str) -> None:
    mailbox = _awaiting(code)
    sharing = Mailbox.objects.filter(address=mailbox.pending).exclude(pk=mailbox.pk)
    if sharing.count() >= MAX_ACCOUNTS_AN_EMAIL:  # only the address's own reader gets this far
        raise ApiError("full", say("Too many accounts use this email address."))
    mailbox.address, mailbox.pending = mailbox.pending, ""
    mailbox.save()


def _awaiting(code: str) -> Mailbox:
    waiting = Mailbox.objects.select_for_update().exclude(pending="")
    if mailbox := waiting.filter(player=code[:ID_LENGTH]).first():
        with suppress(BadSignature):
            _signer(mailbox).unsign(code, max_age=LIFETIME)
            return mailbox
    message = say(
        "This link is incomplete, has been used, or has expired. Add the address again on your "
        "account page."
    )
    raise ApiError("forbidden", message)


def _signer(mailbox: Mailbox) -> TimestampSigner:
    """A new password cancels the link, in case an intruder asked for it."""
    return TimestampSigner(salt=f"confirm {mailbox.pending} {mailbox.player.password}", sep=".")


def _queue(address: str, player: Player | None) -> None:
    Letter.objects.create(
        player=player,
        address=address,
        language=translation.get_language() or settings.SITE_LANGUAGE,
        due_at=timezone.now(),
    )
