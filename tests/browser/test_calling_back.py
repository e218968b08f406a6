"""Players wander off, close tabs, log in and come late, and nobody has to reload or ask."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.players import fill_in, sign_up
from tests.browser.races import Race, assert_fits, expect_headline, give_up, press
from tests.browser.table import PHONE, Table, call
from tests.browser.tournaments import deal_and_resign, expect_banner, organise, rows, win
from tests.support.api import PASSWORD
from tests.support.service import until

pytestmark = pytest.mark.browser

#: A headless page is always in sight, and has no desktop to notify.
IN_THE_BACKGROUND = """
let hidden = false;
Object.defineProperty(document, "hidden", { get: () => hidden });
window.hide = (now) => {
  hidden = now;
  document.dispatchEvent(new Event("visibilitychange"));
};
window.notified = [];
window.Notification = class {
  static permission = sessionStorage.consent ?? "default";
  static requestPermission = async () => (this.permission = sessionStorage.consent = "granted");
  constructor(title, { body }) {
    notified.push(body);
  }
};
"""


def answer_call(page, text):
    expect(page.locator(".call")).to_contain_text(text)
    expect(page).to_have_title(re.compile("^● "))
    page.locator(".call").get_by_role("link", name="Go").click()


def test_a_whole_evening(service, new_page):
    service.wait_for_daily(1)
    host, ann, bob, late = (new_page(**PHONE) for _ in range(4))
    bobs_name = sign_up(new_page())
    path = organise(host, rounds=3, **{"break": 5})
    ann.add_init_script(IN_THE_BACKGROUND)
    for page in (host, ann, bob):
        page.goto(path)
        press(page, "Join")
    press(ann, "Notify me in the background")
    expect(host.get_by_text("Entered: 3")).to_be_visible()
    ann.goto("/help")
    ann.evaluate("hide(true)")

    host.get_by_role("button", name="Start now").dblclick(delay=150)
    until(lambda: "Your clock is running in round 1 of “Cup”." in ann.evaluate("notified"))
    ann.evaluate("hide(false)")
    assert_fits(ann)
    answer_call(ann, "Your clock is running in round 1")
    assert not call(host, "GET", path)["paused"]
    Table(host).ready()
    press(host, "Run it")
    press(host, "End early")
    expect(host.get_by_text("No more rounds follow.")).to_be_visible()
    press(host, "Cancel")
    host.get_by_role("dialog").get_by_role("button", name="Pause").click()
    expect(host.get_by_role("dialog")).to_contain_text("There will be a pause after it.")
    host.keyboard.press("Escape")
    late.goto(path)
    press(late, "Join")

    table = Table(bob).ready()
    table.play(["D"], by="tap")
    table.expect_in_step(1)
    bob.get_by_role("button", name="Menu").click()
    bob.get_by_role("link", name="Log in").click()
    fill_in(bob, bobs_name, PASSWORD, "Log in")
    assert Table(bob).ready().id == table.id
    for page in (bob, ann, host):
        deal_and_resign(page, moves=1 + (page is bob))
    ann.get_by_role("link", name="Ask the coach").click()
    ann.wait_for_url("**/coach")
    context = bob.context
    bob.close()
    press(host, "Resume")
    answer_call(ann, re.compile("ound 2 of “Cup”"))
    bob = context.new_page()
    bob.goto("/ladder")
    answer_call(bob, re.compile("ound 2 of “Cup”"))
    for number in (2, 3):
        for page in (host, ann, bob, late):
            expect(page.locator(".my-place")).to_contain_text(f"Round {number}/3")
            deal_and_resign(page)
    expect(host.get_by_label("Podium")).to_be_visible()
    names = {call(page, "GET", "/me")["username"] for page in (host, ann, bob, late)}
    assert {row[1] for row in rows(host)} == names >= {bobs_name}
    expect_banner(bob, "The top score is")


def test_a_challenger_is_called_and_does_not_wait_for_a_rival_who_has_gone(service, new_page):
    page, rival = new_page(**PHONE), new_page()
    race = Race(page, rival)
    page.goto("/ladder")
    race.ready(rival)
    answer_call(page, f"Your race with {race.names[1]} is waiting for you.")
    mine, theirs = race.begin()
    give_up(page, mine, ["D"])
    leave = f"""
from datetime import timedelta
from django.utils import timezone
from server.challenges.models import Challenge
from server.games.models import Game, Outage
Outage.objects.all().delete()
then = timezone.now() - timedelta(seconds=%d)
Game.objects.filter(id={theirs["id"]!r}).update(heard_at=then, touched_at=then)
Challenge.objects.filter(id={race.id!r}).update(due_at=then)
"""
    service.shell(leave % 16)
    expect(page.get_by_role("timer")).to_contain_text(f"{race.names[1]} has left. Their game ends")
    service.shell(leave % 600)
    expect(
        page.get_by_text(f"Away for two minutes, which ends a game: {race.names[1]}.")
    ).to_be_visible()
    expect(page.locator(".place[data-rank]")).to_have_count(1)


def test_a_beaten_player_has_a_rematch_at_the_table(service, new_page):
    service.wait_for_daily(1)
    winner, loser = new_page(**PHONE), new_page(**PHONE)
    for page in (winner, loser):
        sign_up(page)
    path = f"/challenges/{call(winner, 'POST', '/challenges', mode='race', suits=1)['id']}"
    for page in (winner, loser):
        call(page, "POST", f"{path}/play")
        page.goto(path)
    win(service, winner)
    expect(loser.get_by_role("button", name="Rematch")).to_be_visible()
    press(winner, "Rematch")
    expect(loser.locator(".call")).to_contain_text("asks for a rematch.")
    assert_fits(loser)
    press(loser, "Rematch")
    loser.wait_for_url(lambda url: path not in url)
    assert Table(loser).ready().faces() == Table(winner).ready().faces()
    assert call(loser, "GET", path)["status"] == "finished"


def test_pairing_passes_over_those_who_have_left(service, new_page):
    def waiting():
        return call(stayer, "GET", "/pairing")["entries"][0]["race"]

    service.wait_for_daily(1)
    leaver, silent, stayer = new_page(), new_page(), new_page()
    for page in (leaver, silent, stayer):
        sign_up(page)
    leaver.goto("/race?suits=1#pair")
    until(waiting)
    leaver.goto("/help")
    tickets = "from server.challenges.models import Ticket as T; print(*T.objects.values_list())"
    until(lambda: call(leaver, "GET", "/me")["id"] not in service.shell(tickets))

    stayer.goto("/race?suits=1#pair")
    until(lambda: "id" in call(silent, "POST", "/pairing", suits=1))
    expect_headline(stayer, "Live race")
    expect(stayer.locator("#pairing-status")).to_have_text("Looking for a rival…")
    press(stayer, "Stop looking")


def test_a_daily_calls_from_other_pages_and_not_at_its_table(service, page):
    service.wait_for_daily(1)
    sign_up(page)
    call(page, "POST", "/daily/today/1/play")
    page.goto("/daily?suits=1")
    expect(page.locator(".call")).to_contain_text("Your clock is running in the daily.")
    press(page, "Resume")
    Table(page).ready()
    expect(page.locator(".call")).to_have_count(0)
    expect(page).not_to_have_title(re.compile("●"))
    page.goto("/daily/today/4")
    page.get_by_role("link", name="Archive").click()
    expect(page.get_by_role("button", name="4 suits")).to_have_attribute("aria-pressed", "true")
    press(page, "Dismiss")
    expect(page.locator(".call")).to_have_count(0)
