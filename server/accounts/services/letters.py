"""Writes and sends the mail that is waiting, as plain text in its reader's language."""

import logging
import time
from collections.abc import Iterator
from datetime import timedelta
from email.utils import formataddr
from typing import Final

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone, translation

from server.accounts.models import Letter, Mailbox
from server.accounts.services import mailboxes, resets
from server.core.database import writing
from server.core.queues import claim
from server.core.words import worded
from spider.words import say

logger = logging.getLogger(__name__)

#: Before each further try.
WAITS: Final = (timedelta(minutes=1), timedelta(minutes=5), timedelta(minutes=30))
#: Nobody is still waiting for an older letter, such as one from a backup.
STALE_AFTER: Final = timedelta(hours=6)


def send_waiting(seconds: float) -> None:
    """Stops after about `seconds`; the next sweep goes on."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline and (letter := claim(Letter.objects.order_by("due_at"))):
        wanted = settings.EMAIL_ENABLED and timezone.now() - letter.created_at < STALE_AFTER
        again = wanted and not _send(letter) and letter.attempts <= len(WAITS)
        same = Letter.objects.filter(id=letter.id)
        with writing():
            if again:
                same.update(due_at=timezone.now() + WAITS[letter.attempts - 1])
            else:
                same.delete()


def _send(letter: Letter) -> bool:
    try:
        for message in list(_messages(letter)):
            message.send()
    except (OSError, ValueError) as error:  # its text may quote the address
        fault = f"{type(error).__name__} {getattr(error, 'smtp_code', '')}".strip()
        logger.warning("Mail was not sent (%s). Check SPIDER_EMAIL_URL.", fault)
        return False
    return True


def _messages(letter: Letter) -> Iterator[EmailMessage]:
    """There are none for an address that is unknown, or has been removed meanwhile."""
    boxes = Mailbox.objects.filter(player__is_active=True).select_related("player")
    if letter.player_id:
        write, boxes = _confirmation, boxes.filter(player=letter.player_id, pending=letter.address)
    else:
        write, boxes = _reset, boxes.filter(address=letter.address)
    sender = formataddr((settings.SITE_NAME, settings.DEFAULT_FROM_EMAIL))
    for mailbox in boxes.order_by("player"):
        with translation.override(mailbox.player.language or letter.language):
            subject, *paragraphs = map(worded, write(mailbox))
        body, automatic = "\n\n".join(paragraphs) + "\n", {"Auto-Submitted": "auto-generated"}
        yield EmailMessage(subject, body, sender, [letter.address], headers=automatic)


def _confirmation(mailbox: Mailbox) -> list[str]:
    return [
        say("Confirm your email address for %(site)s", site=settings.SITE_NAME),
        say(
            "To use this address for the account “%(player)s”, open this link within a day:",
            player=mailbox.player.username,
        ),
        mailboxes.confirmation_link(mailbox),
        say("If you did not ask for this, ignore this message. Nothing will change."),
    ]


def _reset(mailbox: Mailbox) -> list[str]:
    return [
        say("Choose a new password for %(site)s", site=settings.SITE_NAME),
        say(
            "To choose a new password for the account “%(player)s”, open this link within an hour:",
            player=mailbox.player.username,
        ),
        resets.reset_link(mailbox.player, mailbox.address),
        say("If you did not ask for this, ignore this message. Nothing will change."),
    ]
