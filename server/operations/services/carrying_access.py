"""Carries new names and ways of getting in over to a restored database."""

from collections.abc import Iterator
from typing import Any, Final

from allauth.socialaccount.models import SocialAccount

from server.accounts.models import DELETED_PREFIX, Mailbox, Player, RecoveryCode, name_key
from server.accounts.services import names
from server.operations.services.comparison import Comparison
from server.operations.services.reading import Kind

#: Each kind's table, the columns of its key with the player's first, and what is counted.
_WAYS_IN: Final[dict[Kind, tuple[Any, tuple[str, ...], str]]] = {
    Kind.RECOVERY_CODES: (RecoveryCode, ("player_id", "digest"), "Recovery codes changed"),
    Kind.MAILBOXES: (Mailbox, ("player_id", "address", "pending"), "Email addresses changed"),
    Kind.SIGN_INS: (SocialAccount, ("user_id", "provider", "uid"), "Sign-ins changed"),
}


def renames(since: Comparison) -> Iterator[str]:
    """The name is what a player logs in with, and the old one may have been an offence."""
    for (player_id,), name in since.changed(Kind.ACCOUNTS, "username"):
        player = Player.objects.get(id=player_id)
        others = Player.objects.exclude(id=player_id)
        if player.username != name and not others.filter(name_key=name_key(name)).exists():
            names.assign(player, name)
            yield "Names changed"


def ways_in(since: Comparison) -> Iterator[str]:
    """A code that was used, or an address or a provider that was removed, must stay dead."""
    living = Player.objects.exclude(username__startswith=DELETED_PREFIX)
    for kind, (model, columns, counted) in _WAYS_IN.items():
        changed = set()
        for key in since.removed(kind):
            if model.objects.filter(**dict(zip(columns, key, strict=True))).delete()[0]:
                changed.add(key[0])
        for key in since.added(kind):
            if living.filter(id=key[0]).exists():
                model.objects.create(**dict(zip(columns, key, strict=True)))
                changed.add(key[0])
        yield from [counted] * len(changed)
