"""Which names a player may take, and changing one.

They are those of RFC 8265, with little of ASCII's punctuation, that cannot pass for another's.
"""

import re
import unicodedata
from datetime import timedelta
from typing import Final

import precis_i18n
from django.conf import settings
from django.db import IntegrityError
from django.db.models import Q
from django.utils import timezone, translation

from server.accounts.models import (
    MAX_NAME_LENGTH,
    FollowUp,
    Player,
    RetiredName,
    digest_of,
    name_columns,
    name_key,
)
from server.accounts.selectors import next_rename
from server.accounts.services import follow_ups
from server.api.fields import invalid_fields
from server.core.database import afterwards, writing
from server.core.errors import ApiError
from server.core.limits import RENAME_DAYS
from server.core.spellings import shape, shapes
from server.core.words import ENGLISH
from spider.words import joined, say, say_counted

GUEST_PREFIX: Final = "guest-"
#: How long a name that was given up is kept from anyone who would pass as its owner.
RETIRED_FOR: Final = timedelta(days=30)
#: These would pass for the site's own voice, also with punctuation or a number.
RESERVED: Final = (
    *("admin", "administrator", "moderator", "mod", "operator", "staff", "support", "system"),
    *("root", "official", "computer", "guest", "deleted", "banned", "anonymous"),
    *("administrador", "moderador", "administrateur", "modérateur"),
    *("админ", "администратор", "модератор", "管理员", "版主", "مشرف"),
)

_PROFILE = precis_i18n.get_profile("UsernameCasePreserved")
#: The profile judges what is not ASCII.
_SHAPE = re.compile(r"\w(?:[\w.-]|[^\x00-\x7f])*")
_RULE = say_counted(
    "Use 2 to %(count)s letter of any script, digits and _ . - (not . or - first).",
    "Use 2 to %(count)s letters of any script, digits and _ . - (not . or - first).",
    MAX_NAME_LENGTH,
)


def checked_name(username: str, owner: Player | None = None, *, reclaiming: bool = False) -> str:
    """The name as it is to be stored. Raises `invalid`.

    It may be like the present name of `owner`, or when `reclaiming` like one that they gave up.
    """
    # The profile alone would refuse Thai's common vowel sara am, which NFKC writes in two parts.
    name = unicodedata.normalize("NFKC", username.strip())
    if len(name) > MAX_NAME_LENGTH or len(name) < 2:
        raise _refused(_RULE)
    _require_profile(name)
    if not _SHAPE.fullmatch(name):
        raise _refused(_RULE)
    if any(form.startswith(GUEST_PREFIX) for form in (name_key(name), *shapes(name))):
        raise _refused(say("Only guests' names begin with %(prefix)s", prefix=GUEST_PREFIX))
    if _is_reserved(name):
        raise _refused(say("This name is reserved."))
    require_free(name, owner)
    retired = RetiredName.objects.filter(digest__in=_digests(name))
    if reclaiming:
        retired = retired.exclude(player=owner)
    if retired.filter(until__gt=timezone.now()).exists():
        raise _refused(
            say_counted(
                "This name was in use within the last %(count)s day.",
                "This name was in use within the last %(count)s days.",
                RETIRED_FOR.days,
            )
        )
    return name


def require_free(name: str, owner: Player | None = None) -> None:
    others = Player.objects.exclude(id=owner.id) if owner else Player.objects.all()
    if others.filter(name_key=name_key(name)).exists():
        raise name_taken()
    looks = shapes(name)
    if others.filter(Q(written_shape__in=looks) | Q(lower_shape__in=looks)).exists():
        raise _refused(say("This name looks too much like another player’s."))


def rename(player: Player, new_name: str) -> None:
    """An operator's change, at any time. It can give a name back. Raises `invalid`."""
    _rename(player, new_name, by_owner=False)


def rename_self(player: Player, new_name: str) -> None:
    _rename(player, new_name, by_owner=True)


def _rename(player: Player, new_name: str, *, by_owner: bool) -> None:
    same = Player.objects.filter(id=player.id)
    try:
        with writing():
            stored = same.select_for_update().first()
            # Only the computer and the deleted have a space.
            if stored is None or stored.guest or " " in stored.username:
                raise _refused(say("Only a registered player’s name can be changed."))
            if by_owner and next_rename(stored):
                raise _refused(
                    say_counted(
                        "You can change your name once in %(count)s day.",
                        "You can change your name once in %(count)s days.",
                        RENAME_DAYS,
                    )
                )
            name = checked_name(new_name, stored, reclaiming=not by_owner)
            if name != stored.username:
                assign(stored, name)
                if by_owner:
                    same.update(renamed_at=timezone.now())
                afterwards(lambda: follow_ups.work_on(player))
    except IntegrityError:
        raise name_taken() from None
    vars(player).update(name_columns(name))


def assign(player: Player, name: str) -> None:
    """The change itself, with no check. Call it in a `writing` block."""
    retire(player.username, player)
    RetiredName.objects.filter(digest__in=_digests(name), player=player).delete()
    Player.objects.filter(id=player.id).update(**name_columns(name))
    player.follow_ups.create(kind=FollowUp.Kind.UPDATE)


def retire(name: str, player: Player | None = None) -> None:
    """Call it in the transaction that frees the name."""
    terms = {"until": timezone.now() + RETIRED_FOR, "player": player}
    for digest in _digests(name):
        RetiredName.objects.update_or_create(digest=digest, defaults=terms)


def _digests(name: str) -> list[str]:
    return sorted({digest_of(form) for form in (name_key(name), *shapes(name))})


def _is_reserved(name: str) -> bool:
    def looks(text: str) -> set[str]:
        word = re.sub(r"[\s_.-]", "", text)
        return {shape(word), *shapes(word)}

    theirs = looks(name) | looks(name.rstrip("0123456789"))
    return any(theirs & looks(word) for word in (*RESERVED, settings.SITE_NAME))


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
