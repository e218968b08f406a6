"""A restore keeps the ways in, and brings none back that was ended since."""

import io

import pytest
from django.core.management import call_command

from server.accounts.models import Mailbox
from server.accounts.services import identities
from server.accounts.services.identities import Identity
from tests.server.accounts.test_recovery import code_of, recover
from tests.server.operations.test_restore import restore
from tests.support.api import PASSWORD

pytestmark = pytest.mark.django_db(transaction=True)


def test_names_codes_addresses_and_providers(tmp_path, ann, bob, visitor):
    for caller in (ann, bob):
        Mailbox.objects.create(player=caller.player, address=f"{caller.name}@example.org")
        identities.link(caller.player, Identity("club", caller.name))
    old, bobs = code_of(ann), code_of(bob)
    call_command("backup", tmp_path / "backup", stdout=io.StringIO())
    new = code_of(ann)
    ann.delete("/me/email", password=PASSWORD)
    ann.post("/me/name", username="Anna", password=PASSWORD)
    identities.link(ann.player, Identity("club", "anna"))
    restore(tmp_path / "backup")
    assert [each.get("/me/access")["email"] for each in (ann, bob)] == [None, "bob@example.org"]
    holders = [identities.holder(Identity("club", uid)) for uid in ("ann", "anna", "bob")]
    assert holders == [None, ann.player, bob.player]
    recover(visitor, 401, old, "Anna")
    recover(visitor, 201, new, "Anna")
    recover(visitor, 201, bobs, "bob")
