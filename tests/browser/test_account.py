"""Signing up, logging in and out, the profile, and looking after an account."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser import lines
from tests.browser.players import (
    create_account,
    ended_game,
    fill_in,
    leave_the_code,
    new_name,
    sign_up,
)
from tests.browser.table import Table, call
from tests.support.api import PASSWORD
from tests.support.service import Service

pytestmark = pytest.mark.browser


def figure(within, label):
    return within.locator(f"dt:text-is('{label}') + dd")


def test_a_guest_who_signs_up_keeps_the_game_on_the_table(page):
    table, name = Table(page).open(), new_name()
    table.play("D")
    table.expect_in_step(1)
    page.get_by_role("link", name="Sign up").click()
    fill_in(page, name, "password", "Create account")
    expect(page.get_by_role("alert")).to_contain_text("too common")
    expect(page.get_by_label("Username")).to_have_value(name)
    create_account(page, name)
    table.ready().play("D")
    table.expect_in_step(2)
    assert table.game()["player"] == name


def test_two_wins_of_one_deal_are_two_games_and_two_wins(page):
    sign_up(page)
    line = lines.winning_line()
    for moves in (["D", "U", *line], line):
        ended_game(page, moves)
    ended_game(page, "D", suits=2)
    page.goto("/profile")
    expect(page.locator("#lead dd")).to_have_text(["0", "2", "67%", "–"])
    page.get_by_text("Records for each suit count").click()
    one, two = (page.get_by_role("region", name=name) for name in ("1 suit", "2 suits"))
    for label, value in {"Games": 2, "Wins": 2, "Fewest moves": len(line), "Win streak": 2}.items():
        expect(figure(one, label)).to_have_text(str(value))
    expect(figure(two, "Wins")).to_have_text("0")
    expect(page.get_by_role("link", name="Replay")).to_have_count(3)
    page.get_by_role("button", name="2 suits").click()
    expect(page.get_by_role("link", name="Replay")).to_have_count(1)


def test_logging_out_leaves_nothing_in_any_tab_or_behind_the_back_button(page):
    name = sign_up(page)
    table = Table(page.context.new_page()).open()
    table.play("DU")
    game = table.id
    page.goto("/profile")
    page.goto("/account")
    page.get_by_role("button", name="Log out").click()
    for tab in (page, table.page):
        tab.wait_for_url("**/login")
        expect(tab.locator("body")).not_to_contain_text(name)
    assert game not in page.evaluate("JSON.stringify(localStorage)")
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("Your games")
    expect(page.locator("body")).not_to_contain_text(name)


def test_a_changed_password_logs_in_and_never_onto_another_site(new_page, service):
    page, other = new_page(), new_page()
    name = sign_up(page)
    page.goto("/account")
    page.get_by_label("Current password").fill(PASSWORD)
    page.get_by_label("New password").fill("eight runs to win")
    page.get_by_role("button", name="Change password").click()
    expect(page.locator("#toast")).to_contain_text("Password changed")
    other.goto(f"/login?next=//localhost:{service.port}/help")
    fill_in(other, name, PASSWORD, "Log in")
    expect(other.get_by_role("alert")).to_be_visible()
    fill_in(other, name, "eight runs to win", "Log in")
    assert Table(other).ready().game()["player"] == name
    assert other.url.startswith(service.url)


def test_tokens_are_made_shown_as_text_and_revoked(new_page):
    page, program = new_page(), new_page().request
    sign_up(page)
    call(page, "POST", "/me/tokens", name="old")
    page.goto("/account")
    page.get_by_label("Token name").fill(markup := "<img src=x><b>bot</b>")
    page.get_by_role("button", name="Make token").click()
    headers = {"Authorization": f"Bearer {page.locator('#secret code').inner_text()}"}
    expect(page.get_by_role("cell", name=markup)).to_be_visible()
    assert program.get("/api/v1/me", headers=headers).status == 200
    for name, secrets_left in (("old", 1), (markup, 0)):
        row = page.get_by_role("row").filter(has=page.get_by_role("cell", name=name))
        row.get_by_role("button", name="Revoke").click()
        page.get_by_role("dialog").get_by_role("button", name="Revoke").click()
        expect(row).to_have_count(0)
        expect(page.locator("#secret code")).to_have_count(secrets_left)
    expect(page.get_by_text("No tokens yet")).to_be_visible()
    assert program.get("/api/v1/me", headers=headers).status == 401


def test_export_then_delete(page):
    name = sign_up(page)
    page.goto("/account")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export my data").click()
    assert json.loads(download.value.path().read_text())["player"]["username"] == name
    page.get_by_label("Your password").fill(PASSWORD)
    page.get_by_role("button", name="Delete my account").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_role("main")).to_contain_text("Your account has been deleted")
    fill_in(page, name, PASSWORD, "Log in")
    expect(page.get_by_role("alert")).to_be_visible()


def test_an_invite_only_server_sends_visitors_to_log_in(new_page, tmp_path):
    with Service(tmp_path, SPIDER_SIGNUP="invite", SPIDER_CONTACT="<b>the office") as service:
        page = new_page(base_url=service.url)
        page.goto("/help")
        page.get_by_text("Do I need an account?").click()
        expect(page.locator("details[open]")).to_contain_text("Yes: this server is by invitation")
        page.goto("/?suits=4&number=9")
        page.wait_for_url("**/login?next=*")
        expect(page.get_by_role("main")).to_contain_text("Ask <b>the office for an invite code")
        page.get_by_role("main").get_by_role("link", name="Sign up").click()
        code = "from server.accounts.services import accounts; print(accounts.create_invite())"
        page.get_by_label("Invite code").fill(service.shell(code).strip())
        create_account(page, new_name())
        assert Table(page).ready().game()["deal"]["number"] == 9


@pytest.mark.parametrize("nothing_changed", [True, False])
def test_signing_up_is_tried_again_only_if_the_server_did_nothing(page, nothing_changed):
    error = {"code": "not_ready", "message": "Not just now.", "nothing_changed": nothing_changed}
    page.route("**/accounts", lambda it: it.fulfill(status=503, json={"error": error}), times=1)
    page.goto("/signup")
    fill_in(page, name := new_name(), PASSWORD, "Create account")
    if nothing_changed:
        leave_the_code(page)
        expect(page.locator(".who")).to_have_text(name)
    else:
        expect(page.get_by_role("alert")).to_have_text("Not just now.")
