"""Races and challenges, played from the pages."""

import hashlib
import re

import pytest
from playwright.sync_api import expect

from tests.browser import lines
from tests.browser.axe import assert_accessible
from tests.browser.dailies import challenge_solution
from tests.browser.players import sign_up
from tests.browser.races import assert_fits, expect_headline, give_up, press, resign
from tests.browser.table import Table, call

pytestmark = pytest.mark.browser

PHONE = {"width": 360, "height": 640}
#: As on plain http anywhere but localhost.
NO_WEB_CRYPTO = "delete Crypto.prototype.subtle"


def test_two_browsers_race_from_link_to_rematch(service, new_page):
    host, friend, projector = new_page(), new_page(viewport=PHONE), new_page()
    friend.add_init_script(NO_WEB_CRYPTO)
    name = sign_up(host)
    service.wait_for_daily(1)
    host.goto("/race?suits=1")
    press(host, "Open a lobby")
    link = host.get_by_label("Link to share").input_value()
    host.wait_for_function("() => document.querySelector('.sharing img').naturalWidth > 0")
    line = challenge_solution(service, link)
    projector.goto(f"{link}/watch")
    expect(projector.get_by_role("img", name="QR code")).to_be_visible()
    assert_accessible(projector)

    friend.goto(link)
    press(friend, "Join the race")
    expect(host.locator(".roster li").last).to_contain_text("Ready")
    assert_fits(friend)
    press(host, "I’m ready")
    mine, theirs = Table(host).ready(), Table(friend).ready()
    assert mine.faces() == theirs.faces()
    assert friend.evaluate("crypto.subtle") is None
    theirs.play(line[0])
    played = len(line[0])
    expect(host.locator(".racer")).to_contain_text(f"· {played} move")
    expect(projector.get_by_role("img", name="QR code")).to_be_hidden()
    assert_fits(friend)

    friend.context.set_offline(True)
    theirs.ready("offline")
    theirs.play(line[1])
    for moves in line[:-1]:
        mine.skip(moves)
    expect(friend.locator(".racer")).to_contain_text("· 0 moves")
    friend.context.set_offline(False)
    theirs.expect_in_step(played + len(line[1]))
    expect(friend.locator(".racer")).to_contain_text(f"· {mine.game()['move_count']} moves")
    expect(host.locator(".racer")).to_contain_text(f"· {played + len(line[1])} moves")

    game = mine.game()
    call(host, "POST", f"/games/{game['id']}/moves", after=game["move_count"], moves=line[-1])
    expect_headline(host, "You win!")
    expect(host.get_by_text("Secret:")).to_have_count(0)
    expect(host.get_by_role("link", name="Ask the coach")).to_have_count(0)
    expect(friend.locator(".racer")).to_contain_text("Won in")
    resign(friend)
    for page in (friend, projector):
        expect_headline(page, f"{name} wins")
    expect(friend.get_by_text("The secret matches the commitment")).to_be_attached()
    expect(friend.get_by_text("The secret matches the commitment")).to_be_hidden()
    friend.get_by_text("Check this result").click()
    expect(friend.get_by_text("The secret matches the commitment")).to_be_visible()
    expect(friend.get_by_role("group", name="Splits").locator("tbody tr")).to_have_count(8)
    expect(friend.get_by_role("link", name="Ask the coach")).to_be_visible()
    press(friend, "Watch both replays")
    expect(friend.locator(".replay")).to_have_count(2)
    assert_fits(friend)
    assert_accessible(projector)

    press(friend, "Rematch")
    press(host, "I’m ready")
    assert Table(host).ready().id != game["id"]
    Table(friend).ready()
    assert host.url == friend.url != link
    expect(projector).to_have_url(f"{host.url}/watch")


def test_a_friend_races_the_ghost_of_an_assisted_win(service, new_page):
    sender, friend = new_page(), new_page(viewport=PHONE)
    name, line = sign_up(sender), lines.winning_line()
    table = Table(sender).open()
    call(sender, "GET", f"/games/{table.id}/hint")
    table.skip(line[:10])
    two_minutes_pass = f"""
from server.games.models import Game
Game.objects.filter(id={table.id!r}).update(clock_ms=120_000)
"""
    service.shell(two_minutes_pass)
    table.skip(line[10:])
    press(sender, "Challenge a friend")
    expect(sender.get_by_text("marked as assisted")).to_be_visible()
    assert_accessible(sender)
    press(sender, "Make the link")

    friend.goto(sender.get_by_label("Link to share").input_value())
    expect_headline(friend, f"{name} challenges you")
    expect(friend.get_by_text(f"{len(line)} moves (assisted)")).to_be_visible()
    assert_fits(friend)
    friend.clock.install()
    friend.reload()
    press(friend, "Start")
    expect(friend.locator(".racer")).to_contain_text("· 10 moves")
    friend.clock.fast_forward("05:00")
    expect(friend.locator(".racer")).to_contain_text(re.compile(f"{name}’s ghost.*Won in"))
    call(friend, "POST", f"/games/{Table(friend).ready().id}/moves", after=0, moves=line)
    for page in (sender, friend):
        expect(page.get_by_role("group", name="Splits").locator("th")).to_have_count(3)
        expect(page.get_by_role("link", name=re.compile("^Watch "))).to_have_count(2)


def test_the_computer_races_as_a_labelled_bot_once_there_is_a_deal(service, page):
    service.wait_for_daily(1)
    # The real pool refills too fast for the wait to be seen.
    empty = {"error": {"code": "not_ready", "message": "A deal is being proven winnable."}}
    page.route("**/api/v1/challenges", lambda route: route.fulfill(status=503, json=empty))
    page.goto("/race?suits=1")
    press(page, "Expert")
    press(page, "Race the computer")
    expect(page.get_by_text("Waiting for a deal that is proven winnable")).to_be_visible()
    page.unroute("**/api/v1/challenges")
    expect(page.locator(".racer")).to_contain_text(re.compile(r"Computer \(expert\)Bot.*· [1-9]"))
    resign(page)
    expect_headline(page, "Computer (expert) wins")
    expect(page.get_by_role("list", name="Terms")).to_contain_text("Unrated")


def test_a_sealed_result_says_when_the_coach_opens(service, page):
    sign_up(page)
    service.wait_for_daily(1)
    path = f"/challenges/{call(page, 'POST', '/challenges', mode='async', suits=1)['id']}"
    give_up(page, call(page, "POST", f"{path}/play"), ["D"])
    page.goto(path)
    expect(page.get_by_role("main")).to_contain_text("the coach open when the challenge closes")


def test_an_invitation_arrives_on_any_page(service, new_page):
    sender, invited = new_page(), new_page(viewport=PHONE)
    names = [sign_up(page) for page in (sender, invited)]
    service.wait_for_daily(1)
    with invited.expect_websocket() as opened:
        invited.goto("/help")
    assert opened.value.url.endswith("/ws/me?language=en")
    sender.goto("/race?suits=1")
    press(sender, "Within a week")
    opponent = sender.get_by_label("Invite a player")
    opponent.fill(names[1][:-1].upper())
    expect(sender.locator("#names option")).to_have_attribute("value", names[1])
    opponent.fill("nobody-at-all")
    press(sender, "Make a challenge")
    expect(sender.get_by_text("There is no player of this name.")).to_be_visible()
    opponent.fill(names[1])
    press(sender, "Make a challenge")
    expect(invited.locator("#nav-race")).to_contain_text("1 waiting")
    invited.locator("#nav-race").click()
    expect(invited.locator("#notices")).to_contain_text(f"Challenge with {names[0]}")
    assert_fits(invited)
    press(invited, "Decline")
    expect(invited.locator("#nav-race .badge")).to_be_hidden()
    expect_headline(sender, "This challenge was cancelled")
    expect(sender.get_by_text(f"{names[1]} declined.")).to_be_visible()


def test_the_pages_own_sha256_and_a_secret_that_does_not_match(page):
    page.goto("/race")
    root = page.locator("script[src$='hub.js']").get_attribute("src").removesuffix("hub.js")
    texts = ["♠" + "x" * length for length in range(140)]
    hashed = page.evaluate(
        "async ([url, texts]) => texts.map((await import(url)).sha256)",
        [f"{root}../rules/sha256.js", texts],
    )
    assert hashed == [hashlib.sha256(text.encode()).hexdigest() for text in texts]
    forged = {"ranked": True, "deal": {"suits": 1, "secret": "0" * 64, "commitment": "0" * 64}}
    note = "async ([url, challenge]) => (await import(url)).commitmentNote(challenge).textContent"
    assert "does not match" in page.evaluate(note, [f"{root}../contests/proof.js", forged])
