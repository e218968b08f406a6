"""Recovery codes, with which a player chooses a new password and needs nobody's help."""

import secrets
import unicodedata
from typing import Final

from django.utils import timezone

from server.accounts.models import Player, RecoveryCode, digest_of, name_key
from server.accounts.selectors import ban_notice
from server.accounts.services.accounts import set_password
from server.core.database import writing
from server.core.errors import ApiError
from spider.words import say

#: None is easily misread as another on paper. A code has 117 bits, so a fast hash keeps it safe.
_ALPHABET: Final = "ABCDEFGHJKMNPQRSTVWXYZ23456789"
_GROUPS: Final = 6


@writing()
def new_code(player: Player) -> str:
    """It takes the place of any earlier one, and cannot be read later."""
    groups = ("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(_GROUPS))
    code = "-".join(groups)
    made = {"digest": _digest(code), "created_at": timezone.now()}
    RecoveryCode.objects.update_or_create(player=player, defaults=made)
    return code


def recover(username: str, code: str, password: str) -> tuple[Player, str]:
    """The player and their next code. Their sessions end, and their tokens are revoked."""
    wrong = ApiError("unauthenticated", say("The name or the recovery code is wrong."))
    same = RecoveryCode.objects.filter(digest=_digest(code))
    found = same.filter(player__name_key=name_key(username)).select_related("player").first()
    if found is None:
        raise wrong
    player = found.player
    if not player.is_active:
        raise ban_notice(player)
    set_password(player, password, "password")
    with writing():
        Player.objects.filter(id=player.id).update(password=player.password)
        if not same.filter(player=player).delete()[0]:  # another request has just used it
            raise wrong
        player.tokens.all().delete()
        return player, new_code(player)


def _digest(code: str) -> str:
    return digest_of("".join(filter(str.isalnum, unicodedata.normalize("NFKC", code))).upper())
