"""Whole evenings: an organiser at a desk, players on phones, and a projector."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.players import sign_up
from tests.browser.races import assert_fits, expect_headline, press, resign
from tests.browser.table import PHONE, Table, call
from tests.browser.tournaments import deal_and_resign, expect_banner, organise, rows, win

pytestmark = pytest.mark.browser

WALL = {"viewport": {"width": 1280, "height": 720}}


def test_three_rounds_with_no_clicks_between_them(service, new_page):
    service.wait_for_daily(1)
    host, wall, ann, late = new_page(), new_page(**WALL), new_page(**PHONE), new_page(**PHONE)
    sign_up(host)
    host.goto("/listings")
    host.get_by_role("link", name="Organise a tournament").click()
    host.get_by_label("Name", exact=True).fill("<b>Tuesday</b> evening")
    press(host, "1 suit")
    host.get_by_label("Break").select_option("10 seconds")
    host.get_by_label("Who can enter").select_option("listed")
    assert_fits(host)
    press(host, "Make the tournament")
    expect_headline(host, "<b>Tuesday</b> evening")
    wall.goto(f"{host.url}/watch")
    name = sign_up(ann)
    ann.goto("/listings")
    expect(ann.locator("#listed")).to_contain_text("3 live rounds")
    assert_fits(ann)
    ann.get_by_role("link", name="<b>Tuesday</b> evening").click()
    press(ann, "Join")
    expect(wall.get_by_label("Standings")).to_have_text(name)
    for page in (ann, wall, host):
        assert_fits(page)

    press(host, "Start now")
    expect_headline(wall, "Round 1 of 3")
    expect(ann.locator(".my-place")).to_have_text("Round 1/3 · You: 1 of 1")
    late.goto(host.url)
    press(late, "Join")
    expect(late.get_by_text("You enter at round 2.")).to_be_visible()
    win(service, ann)
    expect_headline(wall, "Break")
    expect_banner(ann, "Round 2 of 3 begins by itself.")
    for page in (ann, wall):
        assert_fits(page)

    expect_headline(wall, "Round 2 of 3")
    press(host, "Pause")
    assert Table(ann).ready().faces() == Table(late).ready().faces()
    late.reload()
    deal_and_resign(ann)
    expect(wall.locator("#detail")).to_contain_text("1 of 2 have finished.")
    expect(ann.get_by_text("the coach open when this round closes")).to_be_visible()
    for page in (late, wall, host):
        assert_fits(page)
    resign(late)
    expect_headline(wall, "Paused")
    press(host, "Strike a result")
    host.get_by_role("dialog").get_by_label("Player").select_option(name)
    host.get_by_label("Reason").fill("<i>Too quick</i>")
    press(host, "Strike")
    expect(late.locator(".struck")).to_contain_text("by the organiser: <i>Too quick</i>")
    press(host, "Reinstate")
    expect(late.locator(".struck")).to_have_count(0)
    press(host, "Resume")

    for page in (ann, late):
        deal_and_resign(page)
    expect_headline(wall, f"{name} won")
    expect(wall.get_by_label("Podium").get_by_role("listitem")).to_have_count(2)
    expect_banner(late, f"{name} won. The top score is 3½ points.")
    guest = call(late, "GET", "/me")["username"]
    assert rows(late) == [["1", name, "3½", "1", "1", "1½"], ["2", guest, "1½", "–", "0", "1½"]]
    expect(late.get_by_role("link", name="Ask the coach")).to_be_visible()
    late.get_by_label("Round", exact=True).select_option("Round 1")
    expect(late.get_by_role("link", name=re.compile("^Won in"))).to_be_visible()
    late.get_by_text("Check this result").click()
    expect(late.get_by_text("The secret matches the commitment")).to_be_visible()
    for page in (ann, wall, host):
        assert_fits(page)
    host.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(host, "Copy as text")
    expect(host.locator("#toast")).to_have_text("Copied.")
    copied = host.evaluate("navigator.clipboard.readText()").splitlines()
    assert copied[1:] == [f"1. {name}: 3½", f"2. {guest}: 1½", host.url]
    with host.expect_download() as file:
        host.get_by_role("link", name="Download CSV").click()
    assert f"1,{name},3.5,1.0,1.0,1.5" in file.value.path().read_text()


def test_a_player_who_is_thinking_is_warned_even_after_a_reload(service, new_page):
    service.wait_for_daily(1)
    page = new_page(**PHONE)
    path = organise(page)
    for action in ("join", "start"):
        call(page, "POST", f"{path}/{action}")
    page.goto(path)
    table = Table(page).ready()
    table.play(["D"], by="tap")
    table.expect_in_step(1)
    expect(page.locator(".last-call")).to_be_hidden()
    code = f"""
from datetime import timedelta
from django.db.models import F
from server.games.models import Game
earlier = F("running_since") - timedelta(seconds=91)
Game.objects.filter(id={table.id!r}).update(running_since=earlier)
"""
    service.shell(code)
    page.reload()
    expect(page.locator(".last-call")).to_contain_text("the round can close on you in 0:")
    table.ready().play(["U"], by="tap")
    expect(page.locator(".last-call")).to_be_hidden()
    call(page, "POST", f"{path}/end")
    expect_banner(page, "It was ended after 1 round.")


def test_an_async_round_is_found_through_the_inbox(service, new_page):
    service.wait_for_daily(1)
    host, player = new_page(timezone_id="Europe/Paris"), new_page(**PHONE)
    path = organise(host, mode="async")
    sign_up(player)
    call(player, "POST", f"{path}/join")
    player.goto("/race")
    host.goto(path)
    press(host, "Schedule")
    host.get_by_label("Repeat every week").check()
    press(host, "Save")
    expect(host.get_by_role("dialog")).to_contain_text("A weekly tournament needs a start.")
    day = host.evaluate("new Date(Date.now() + 2 * 864e5).toISOString().slice(0, 10)")
    host.get_by_label("Start").fill(f"{day}T19:30")
    press(host, "Save")
    expect_banner(host, "19:30")
    with host.expect_download() as file:
        host.get_by_role("link", name="Add to calendar").click()
    assert f"Paris:{day.replace('-', '')}T193000" in file.value.path().read_text()
    press(host, "Start now")
    expect(host.get_by_role("link", name="Next week’s")).to_be_visible()
    expect(player.locator("#notices")).to_contain_text("“Cup” has opened round 1 of 2.")
    player.get_by_role("link", name="Go", exact=True).click()
    press(player, "Begin round 1")
    deal_and_resign(player)
    expect(player.get_by_label("This round")).to_contain_text("Resigned")
    press(host, "Remove a player")
    press(host, "Remove")
    expect(player.get_by_text("The organiser has removed you")).to_be_visible()
