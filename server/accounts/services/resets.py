"""One-time links with which a player who has forgotten their password chooses a new one.

Nothing is stored. A link is signed together with the password that it replaces, so it stops working
as soon as that has changed. One that is mailed is signed with its address too.
"""

from contextlib import suppress
from datetime import timedelta
from typing import Final

from django.core.signing import BadSignature, TimestampSigner

from server.accounts.models import Player
from server.accounts.selectors import ban_notice, confirmed_address
from server.accounts.services.accounts import set_password
from server.core import site
from server.core.database import writing
from server.core.errors import ApiError
from server.ids import ID_LENGTH
from server.web.addresses import public_url
from spider.words import say

LIFETIME: Final = timedelta(days=3)
MAILED_LIFETIME: Final = timedelta(hours=1)


def reset_link(player: Player, mailed_to: str = "") -> str:
    """The code is in the fragment, which a browser sends to no server and so to no log."""
    return public_url(f"/reset#{_signer(player, mailed_to).sign(player.id)}")


def reset_password(code: str, new_password: str) -> Player:
    """Also ends the player's sessions and revokes their tokens, in case somebody else had them."""
    player = _holder(code)
    if not player.is_active:
        raise ban_notice(player)
    unchanged = Player.objects.filter(id=player.id, password=player.password)
    set_password(player, new_password, "new_password")
    with writing():
        if not unchanged.update(password=player.password):
            raise _no_good()
        player.tokens.all().delete()
    return player


def _holder(code: str) -> Player:
    if player := Player.objects.filter(id=code[:ID_LENGTH], guest=False).first():
        for address, lifetime in (("", LIFETIME), (confirmed_address(player), MAILED_LIFETIME)):
            with suppress(BadSignature):
                _signer(player, address).unsign(code, max_age=lifetime)
                return player
    raise _no_good()


def _signer(player: Player, address: str) -> TimestampSigner:
    return TimestampSigner(salt=f"reset {player.id} {player.password}{address}", sep=".")


def _no_good() -> ApiError:
    message = say(
        "This link is incomplete, has been used, or has expired. Ask %(contact)s for a new one.",
        contact=site.contact(),
    )
    return ApiError("forbidden", message)
