"""Whoever cannot get in is told why, and whom to ask."""

import pytest
from django.core.management import CommandError, call_command

from server.accounts.services import accounts, resets
from tests.support.api import PASSWORD, Caller
from tests.support.cookies import Browser

CONTACT = "Dana in room 4"
NEW = "eight runs to win"


@pytest.fixture(autouse=True)
def contact(settings):
    settings.CONTACT = CONTACT


def code_for(caller):
    return resets.reset_link(caller.player).partition("#")[2]


def message(answer):
    return answer["error"]["message"]


def test_a_ban_is_told_only_to_someone_with_the_password_or_a_token(ann, visitor):
    accounts.set_banned(ann.player, banned=True, reason="Spam")
    told = (
        f"This account is banned. The reason given is “Spam”. If that is a mistake, ask {CONTACT}."
    )
    assert message(visitor.post("/tokens", 401, username="Ann", password=PASSWORD)) == told
    assert message(ann.get("/me", 401)) == told
    assert (
        message(visitor.post("/password-resets", 401, code=code_for(ann), new_password=NEW)) == told
    )
    assert "wrong" in message(visitor.post("/tokens", 401, username="ann", password=NEW))


def test_an_invite_only_server_says_whom_to_ask(settings, client, visitor):
    settings.INVITE_ONLY = True
    assert CONTACT in message(visitor.post("/guests", 403))
    assert CONTACT in message(visitor.post("/accounts", 403, username="ann", password=PASSWORD))
    assert visitor.get("/server")["contact"] == CONTACT


def test_a_browser_is_told_to_log_in_and_a_program_to_send_a_token(visitor):
    assert (
        message(Browser().send("GET", "/me").json()) == "Your session has ended. Log in to go on."
    )
    assert "Bearer" in message(visitor.get("/me", 401))


def test_a_guest_never_replaces_a_browsers_player(ann):
    browser = Browser()
    guests = [browser.send("POST", "/guests", session=True).json() for _ in range(2)]
    assert guests[0] == guests[1]
    browser.send("POST", "/session", username="ann", password=PASSWORD)
    assert browser.send("POST", "/guests", session=True).json()["player"]["id"] == ann.id
    assert browser.me == "ann"


def test_a_reset_link_works_once_and_shuts_out_whoever_was_in(ann, visitor):
    browser, code = Browser(), code_for(ann)
    browser.send("POST", "/session", username="ann", password=PASSWORD)
    weak = visitor.post("/password-resets", 400, code=code, new_password="password")
    assert list(weak["error"]["fields"]) == ["new_password"]
    assert (
        visitor.post("/password-resets", 201, code=code, new_password=NEW)["player"]["id"] == ann.id
    )
    assert CONTACT in message(
        visitor.post("/password-resets", 403, code=code, new_password=NEW * 2)
    )
    ann.get("/me", 401)
    assert browser.me is None
    visitor.post("/tokens", 401, username="ann", password=PASSWORD)
    visitor.post("/tokens", 201, username="ann", password=NEW)


def test_a_link_that_is_cut_altered_or_old_is_refused(clock, ann, bob, visitor):
    code = code_for(ann)
    for wrong in ("", ann.id, code[:-1], code.replace(ann.id, bob.id)):
        visitor.post("/password-resets", 403, code=wrong, new_password=NEW)
    clock.shift(resets.LIFETIME.total_seconds() + 1)
    visitor.post("/password-resets", 403, code=code, new_password=NEW)
    visitor.post("/tokens", 201, username="ann", password=PASSWORD)


def test_the_command_prints_a_link_for_a_registered_player_only(capsys, ann, visitor):
    call_command("resetlink", "ANN")
    page, _, code = capsys.readouterr().out.strip().partition("#")
    assert page.endswith("/reset")
    visitor.post("/password-resets", 201, code=code, new_password=NEW)
    for name in ("nobody", Caller().as_guest().name):
        with pytest.raises(CommandError, match="No player named"):
            call_command("resetlink", name)
