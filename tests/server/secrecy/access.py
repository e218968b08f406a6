"""What the routes for getting back in need in order to succeed. None of them calls out."""

import pytest

from server.accounts.models import Mailbox, Player
from server.accounts.services import identities, mailboxes, recovery
from tests.support.api import PASSWORD
from tests.support.ways_in import DISCORD, offer

EMAIL = "player@example.org"


@pytest.fixture(autouse=True)
def every_way_in(settings):
    settings.EMAIL_ENABLED = True
    offer(settings, discord=DISCORD)


def access_bodies(name, caller):
    """None for any other route."""
    if name in ("recover", "confirmEmail"):
        return [_with_code(name, player) for player in Player.objects.filter(id=caller.id)]
    if name == "finishSignIn":
        ticket = identities.ticket_for(identities.Identity(DISCORD.issuer, "1"))
        return [{"ticket": ticket, "username": "newcomer"}]
    if name in ("renameMe", "createRecoveryCode", "addEmail", "removeEmail", "askForReset"):
        return [{"password": PASSWORD, "username": "newcomer", "email": EMAIL}]
    if name in ("startSignIn", "unlinkSignIn"):
        return [{"password": PASSWORD, "provider": "discord"}]
    return None


def _with_code(name, player):
    if name == "recover":
        code = recovery.new_code(player)
        return {"username": player.username, "code": code, "password": PASSWORD * 2}
    mailbox, _ = Mailbox.objects.get_or_create(player=player, pending=EMAIL)
    return {"code": mailboxes.confirmation_link(mailbox).partition("#")[2]}
