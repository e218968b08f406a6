"""A browser keeps one player over all its tabs, and is told when and why it has none."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.players import create_account, fill_in, leave_the_code, sign_up
from tests.browser.table import Table, call, games_of, second_tab
from tests.support.api import PASSWORD
from tests.support.service import until

pytestmark = pytest.mark.browser

NO_WEB_LOCKS = "delete Navigator.prototype.locks"


@pytest.mark.parametrize("signs_up", [False, True])
def test_an_old_tab_goes_on_as_the_player_that_a_newer_one_made(page, service, signs_up):
    service.wait_for_daily(1)
    page.goto("/daily?suits=1")
    other = page.context.new_page()
    if signs_up:
        sign_up(other)
    else:
        Table(other).open()
    player = call(other, "GET", "/me")
    page.get_by_role("button", name="Start").click()
    assert Table(page).ready().game()["player"] == player["username"]
    assert call(other, "GET", "/me") == player


@pytest.mark.parametrize("script", ["", NO_WEB_LOCKS], ids=["https", "plain http"])
def test_first_tabs_opened_at_once_share_one_guest(new_page, proxy, script):
    proxy.delay_seconds = 0.2
    page, guests = new_page(base_url=proxy.url), []
    page.context.add_init_script(script)
    page.context.on("request", lambda asked: asked.url.endswith("/guests") and guests.append(asked))
    tabs = [page, page.context.new_page(), page.context.new_page()]
    for number, tab in enumerate(tabs, 1):
        tab.evaluate("(url) => void location.assign(url)", f"{proxy.url}/?suits=1&number={number}")
    assert len({Table(tab).ready().game()["player"] for tab in tabs}) == len(guests) == 1


def test_an_ended_session_is_told_and_its_moves_wait_for_the_player(page):
    name = sign_up(page)
    table = Table(page).open()
    page.context.clear_cookies(name="sessionid")
    table.play("D")
    warning = page.locator(".site-warning")
    expect(warning).to_contain_text(f"Your session has ended. Log in to go on as {name}.")
    assert_accessible(page)
    page.reload()
    table.ready("gone").expect_moves(1)
    assert page.request.get("/api/v1/me").status == 401
    warning.get_by_role("link", name="Log in").click()
    expect(page.get_by_role("main")).to_contain_text("Your session has ended")
    fill_in(page, name, PASSWORD, "Log in")
    table.ready().expect_in_step(1)
    assert table.game()["player"] == name


def test_an_ended_session_is_told_in_plain_words_on_any_page(page):
    sign_up(page)
    page.goto("/account")
    expect(page.get_by_text("No tokens yet")).to_be_visible()
    page.context.clear_cookies(name="sessionid")
    page.get_by_label("Token name").fill("laptop")
    page.get_by_role("button", name="Make token").click()
    expect(page.locator("#new-token .error")).to_contain_text("Log in")
    expect(page.locator(".site-warning")).to_contain_text("Your session has ended")
    expect(page.locator("body")).not_to_contain_text("Bearer")


def test_a_guest_whose_session_has_ended_chooses_to_be_a_new_one_and_keeps_the_game(page):
    table = Table(page).open()
    old = table.game()["player"]
    page.context.clear_cookies(name="sessionid")
    table.play("D")
    expect(page.locator(".site-warning")).to_contain_text("Your guest session has ended")
    with page.expect_navigation():
        table.button("Go on as a guest").click()
    table.ready().expect_in_step(1)
    assert table.game()["player"] != old


def test_one_players_unsent_game_is_neither_shown_nor_given_to_the_next(new_page):
    page, other = new_page(), sign_up(new_page())
    name, table = sign_up(page), Table(page).open()
    page.route("**/moves", lambda route: route.abort())
    table.play("DU")

    def change_to(player):
        table.button("Log out").click()
        page.wait_for_url("**/login")
        page.unroute("**/moves")
        fill_in(page, player, PASSWORD, "Log in")
        table.ready()

    change_to(other)
    table.expect_in_step(0)
    assert games_of(page) == []
    change_to(name)
    until(lambda: games_of(page) == [("playing", ["D", "U"])])


def test_signing_up_in_one_tab_shows_in_the_other(page):
    table = Table(page).open()
    table.play("D")
    name = f"tab{table.id}"[:20]
    create_account(second_tab(table, "/signup?next=/help").page, name)
    expect(page.locator(".who")).to_have_text(name)
    table.ready().expect_in_step(1)


def test_a_banned_player_is_told_so(new_page, service):
    name, page = sign_up(new_page()), new_page()
    players = "from server.accounts.models import Player; Player.objects"
    service.shell(f"{players}.filter(username={name!r}).update(is_active=False)")
    page.goto("/login")
    fill_in(page, name, PASSWORD, "Log in")
    expect(page.get_by_role("alert")).to_contain_text("This account is banned")


def test_a_forgotten_password_is_replaced_with_the_operators_link_once(new_page, service):
    name, page = sign_up(new_page()), new_page()
    page.goto("/recover")
    expect(page.get_by_role("main")).to_contain_text("No code? Ask ")
    code = service.manage("resetlink", name).partition("#")[2].split()[0]

    def choose(password):
        page.goto(f"/reset#{code}")
        page.get_by_label("New password").fill(password)
        page.get_by_role("button", name="Set password").click()

    choose("password")
    expect(page.get_by_role("alert")).to_contain_text("too common")
    assert_accessible(page)
    choose("eight runs to win")
    leave_the_code(page)
    assert Table(page).ready().game()["player"] == name
    choose("nine runs to win")
    expect(page.get_by_role("alert")).to_contain_text("has been used")
    assert code not in service.log.read_text()
