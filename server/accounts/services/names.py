"""Which names a new player may take: those of RFC 8265, with little of ASCII's punctuation."""

import re
import unicodedata
from datetime import timedelta
from typing import Final

import precis_i18n
from django.utils import timezone, translation

from server.accounts.models import MAX_NAME_LENGTH, Player, RetiredName, digest_of, name_key
from server.api.fields import invalid_fields
from server.core.errors import ApiError
from server.core.words import ENGLISH
from spider.words import joined, say, say_counted

GUEST_PREFIX: Final = "guest-"
#: How long a deleted account's name is kept from anyone who would pass as its owner.
RETIRED_FOR: Final = timedelta(days=30)

_PROFILE = precis_i18n.get_profile("UsernameCasePreserved")
#: The profile judges what is not ASCII.
_SHAPE = re.compile(r"\w(?:[\w.-]|[^\x00-\x7f])*")
_RULE = say_counted(
    "Use 2 to %(count)s letter of any script, digits and _ . - (not . or - first).",
    "Use 2 to %(count)s letters of any script, digits and _ . - (not . or - first).",
    MAX_NAME_LENGTH,
)


def checked_name(username: str) -> str:
    """The name as it is to be stored. Raises `invalid`."""
    # The profile alone would refuse Thai's common vowel sara am, which NFKC writes in two parts.
    name = unicodedata.normalize("NFKC", username.strip())
    if len(name) > MAX_NAME_LENGTH or len(name) < 2:
        raise _refused(_RULE)
    _require_profile(name)
    if not _SHAPE.fullmatch(name):
        raise _refused(_RULE)
    if name_key(name).startswith(GUEST_PREFIX):
        raise _refused(say("Only guests' names begin with %(prefix)s", prefix=GUEST_PREFIX))
    if Player.objects.filter(name_key=name_key(name)).exists():
        raise name_taken()
    retired = RetiredName.objects.filter(digest=digest_of(name_key(name)))
    if retired.filter(until__gt=timezone.now()).exists():
        raise _refused(
            say_counted(
                "This name was in use within the last %(count)s day.",
                "This name was in use within the last %(count)s days.",
                RETIRED_FOR.days,
            )
        )
    return name


def retire(key: str) -> None:
    """Call it in the transaction that frees the name which has this `name_key`."""
    until = timezone.now() + RETIRED_FOR
    RetiredName.objects.update_or_create(digest=digest_of(key), defaults={"until": until})


def name_taken() -> ApiError:
    return _refused(say("This name is taken."))


def _require_profile(name: str) -> None:
    try:
        _PROFILE.enforce(name)
    except UnicodeEncodeError as fault:
        if "bidi" in fault.reason:
            rule = say(
                "A right-to-left name must begin with a letter, and have no left-to-right ones."
            )
            raise _refused(rule) from None
        called = _called(fault.object[fault.start])
        misfit = say("This one has a character that does not fit: %(character)s.", character=called)
        raise _refused(joined(_RULE, misfit)) from None


def _called(character: str) -> str:
    """Unicode names its characters only in English."""
    number = f"U+{ord(character):04X}"
    if translation.get_language() == ENGLISH:
        return unicodedata.name(character, number).lower()
    return f"“{character}” ({number})" if character.isprintable() else number


def _refused(reason: str) -> ApiError:
    return invalid_fields({"username": [reason]})


def rename(player: Player, new_name: str) -> None:
    """Raises `invalid`."""
    from server.accounts.services import follow_ups
    from server.core.database import writing

    player.username = checked_name(new_name)
    with writing():
        player.save(update_fields=["username", "name_key"])
        player.follow_ups.create(kind="update")
    follow_ups.work_on(player)
