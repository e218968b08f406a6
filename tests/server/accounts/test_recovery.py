"""Recovery codes."""

import json

from server.accounts.models import RecoveryCode
from server.accounts.services import accounts, resets
from server.api import rates
from server.core.limits import RATES
from tests.support.api import PASSWORD
from tests.support.cookies import Browser

NEW = "eight runs to win"


def code_of(caller):
    return caller.post("/me/recovery-code", 201, password=PASSWORD)["recovery_code"]


def recover(visitor, expect, code, username="ann", password=NEW):
    return visitor.post("/recover", expect, username=username, code=code, password=password)


def test_the_code_from_signing_up_works_once_in_any_case_and_spacing(visitor):
    account = visitor.post("/accounts", 201, username="ann", password=PASSWORD)
    code, browser = account["recovery_code"], Browser()
    assert code.replace("-", "") not in str(list(RecoveryCode.objects.values())).replace("-", "")
    browser.send("POST", "/session", username="ann", password=PASSWORD)
    assert list(recover(visitor, 400, code, password="password")["error"]["fields"]) == ["password"]
    back = recover(visitor, 201, f" {code.lower().replace('-', ' ')}\n", "ANN")
    assert back["player"] == account["player"]
    assert browser.me is None
    for token, status in ((account["token"], 401), (back["token"], 200)):
        bearer = {"Authorization": f"Bearer {token}"}
        assert visitor.send("GET", "/me", headers=bearer).status_code == status
    visitor.post("/tokens", 201, username="ann", password=NEW)
    recover(visitor, 401, code)
    recover(visitor, 201, back["recovery_code"])


def test_an_account_without_a_code_makes_one_which_cancels_the_last(ann, bob, visitor):
    RecoveryCode.objects.all().delete()
    assert ann.get("/me/access")["recovery_code_made_at"] is None
    assert recover(visitor, 401, "") == recover(visitor, 401, "", "nobody")
    ann.post("/me/recovery-code", 400, password="wrong")
    first, second = code_of(ann), code_of(ann)
    assert second not in json.dumps(ann.get("/me/export"))
    recover(visitor, 401, first)
    recover(visitor, 401, second, "bob")
    recover(visitor, 201, second)
    visitor.as_guest().post("/me/recovery-code", 403)


def test_a_reset_link_cancels_a_code_that_an_intruder_may_have_made(ann, visitor):
    code, link = code_of(ann), resets.reset_link(ann.player)
    answer = visitor.post("/password-resets", 201, code=link.partition("#")[2], new_password=NEW)
    recover(visitor, 401, code)
    recover(visitor, 201, answer["recovery_code"])


def test_a_banned_or_deleted_player_stays_out(ann, bob, visitor):
    anns, bobs = code_of(ann), code_of(bob)
    accounts.set_banned(ann.player, banned=True)
    assert recover(visitor, 401, anns)["banned"]
    accounts.close_account(bob.player)
    recover(visitor, 401, bobs, bob.player.username)


def test_guesses_share_the_limit_on_passwords(settings, clock, ann, visitor):
    code, settings.RATE_LIMITS = code_of(ann), True
    rates._local.clear()
    for _ in range(RATES["password"].requests):
        recover(visitor, 401, "guess")
    recover(visitor, 429, code)
    visitor.post("/tokens", 429, username="ann", password=PASSWORD)
