"""Who a player is at Discord or an OpenID Connect provider. Only their id there is kept."""

from datetime import timedelta
from typing import Final, NamedTuple

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.core import signing

from server.accounts.models import Player
from server.accounts.selectors import lock_player
from server.accounts.services import accounts
from server.core.database import writing
from server.core.errors import ApiError
from spider.words import say

#: For a newcomer to choose a name.
TICKET_LIFETIME: Final = timedelta(minutes=30)
_SALT: Final = "identity"


class Identity(NamedTuple):
    #: The provider's issuer, so that the same id from a later provider is somebody else.
    provider: str
    uid: str


def holder(identity: Identity) -> Player | None:
    return Player.objects.filter(
        id__in=SocialAccount.objects.filter(**identity._asdict()).values("user")
    ).first()


def ticket_for(identity: Identity) -> str:
    """Proof that the provider has vouched for somebody who has no account yet."""
    return signing.dumps(identity, salt=_SALT)


def register(ticket: str, *, username: str, invite: str, guest: Player | None) -> Player:
    try:
        identity = Identity(*signing.loads(ticket, salt=_SALT, max_age=TICKET_LIFETIME))
    except signing.BadSignature:
        raise ApiError("forbidden", say("This sign-in has expired. Start it again.")) from None
    return accounts.register(
        username=username,
        password=None,
        bot=False,
        invite=invite,
        guest=guest,
        also=lambda player: link(player, identity),
    )


@writing()
def link(player: Player, identity: Identity) -> None:
    """It takes the place of any other that the player has at that provider."""
    lock_player(player)
    account, _ = SocialAccount.objects.get_or_create(
        **identity._asdict(), defaults={"user": player}
    )
    if account.user_id != player.id:
        raise ApiError("forbidden", say("This sign-in already belongs to another player."))
    SocialAccount.objects.filter(user=player, provider=identity.provider).exclude(
        id=account.id
    ).delete()


@writing()
def unlink(player: Player, issuer: str) -> None:
    lock_player(player)
    theirs = SocialAccount.objects.filter(user=player)
    theirs.filter(provider=issuer).delete()
    offered = [provider.issuer for provider in settings.SIGN_INS.values()]
    if not (player.has_usable_password() or theirs.filter(provider__in=offered).exists()):
        raise ApiError("forbidden", say("Set a password first, or you could not log in again."))
