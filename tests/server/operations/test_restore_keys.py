"""A restore, or a start, under another secret key."""

import pytest
from django.utils.crypto import salted_hmac

from server.accounts.services import accounts
from server.core.keyed_ids import id_from
from server.hosting.preparing import prepare_database
from tests.server.operations.test_backup import lines_of
from tests.server.operations.test_restore import (
    NEW_PASSWORD,
    as_released,
    back_up,
    empty_the_database,
    guest_browser,
    logged_in,
    pytestmark,
    restore,
)

__all__ = ["back_up", "pytestmark"]

NEW_KEY = "the key of another data folder " * 2


@pytest.mark.parametrize("released", [False, True], ids=["marked", "as released"])
def test_sessions_survive_a_new_key_but_ended_ones_do_not(ann, bob, back_up, settings, released):
    guest, anns, ended = guest_browser(), logged_in("ann"), logged_in("bob")
    game = guest.send("POST", "/games", suits=1).json()
    accounts.change_password(bob.player, NEW_PASSWORD)
    file = as_released(back_up()) if released else back_up()
    assert settings.SECRET_KEY not in str(lines_of(file))
    empty_the_database()
    settings.SECRET_KEY = NEW_KEY

    assert f"another key: {2 if released else 1}." in restore(file)
    assert guest.send("GET", f"/games/{game['id']}").status_code == 200
    assert (anns.me, ended.me) == (None if released else "ann", None)


def test_a_start_under_a_new_key_keeps_guests_logged_in(ann, settings):
    guest, anns = guest_browser(), logged_in("ann")
    name = guest.me
    settings.SECRET_KEY = NEW_KEY
    prepare_database(migrate=False)
    assert (guest.me, anns.me) == (name, None)


def test_a_repeated_request_finds_its_game_after_two_moves_to_new_keys(ann, back_up, settings):
    def create():
        return ann.send("POST", "/games", {"suits": 1}, {"Idempotency-Key": "once"}).json()["id"]

    first = create()
    for move in ("first", "second"):
        file = back_up(move)
        settings.SECRET_KEY = NEW_KEY + move
        restore(file, "--moving")
    assert create() == first


def test_ids_are_those_that_the_first_releases_made():
    digest = salted_hmac("server.ids", "text", algorithm="sha256").digest()
    alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
    assert id_from("text") == "".join(alphabet[byte % 62] for byte in digest[:16])
