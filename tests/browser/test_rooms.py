"""Races and links, with a player who leaves at every stage."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import lines
from tests.browser.axe import assert_accessible
from tests.browser.players import ended_game, fill_in, sign_up
from tests.browser.races import Race, expect_headline, give_up, press
from tests.browser.table import PHONE, Table, call
from tests.support.api import PASSWORD

pytestmark = pytest.mark.browser

CUT_OFF = "all => all.filter((each) => each.scrollWidth > each.clientWidth).length"


def a_minute_passes_for(service, name):
    seats = f"Seat.objects.filter(player__username={name!r})"
    service.shell(f"from server.challenges.models import Seat; {seats}.update(here_until=None)")


def test_a_host_who_closes_the_tab_hands_on_the_role_and_is_told_of_the_start(service, new_page):
    race, third = Race(new_page(), new_page(**PHONE), seats=5), new_page()
    race.rival.goto(race.path)
    press(race.rival, "Join the race")
    expect(race.rival.get_by_label("Seats")).to_have_count(0)
    context = race.page.context
    race.page.close()
    a_minute_passes_for(service, race.names[0])
    third.goto(race.path)
    press(third, "Join the race")
    expect(race.rival.locator(".roster li")).to_have_count(3)
    press(race.rival, "Start with those here")
    Table(third).ready()

    back = context.new_page()
    back.goto("/")
    expect(Table(back).notice).to_contain_text("The race started without you")
    back.get_by_role("link", name="Open").click()
    expect(back.get_by_role("main")).to_contain_text("while you were away, so you lost your seat")


def test_the_host_opens_a_full_race_and_removes_a_player(page, new_page):
    race, late, projector = Race(page, new_page()), new_page(), new_page()
    race.rival.goto(race.path)
    press(race.rival, "Join the race")
    late.goto(race.path)
    projector.goto(f"{race.path}/watch")
    expect(late.locator(".banner")).to_contain_text("This race is full.")
    expect_headline(projector, "The race is full")
    expect(projector.get_by_role("img", name="QR code")).to_be_hidden()

    page.get_by_label("Seats").select_option("3")
    expect(projector.get_by_role("img", name="QR code")).to_be_visible()
    expect(late.get_by_role("button", name="Join the race")).to_be_visible()
    assert_accessible(page)
    press(page, f"Remove {race.names[1]}")
    press(page, "Remove")
    expect(race.rival.locator(".banner")).to_contain_text("The host has removed you")
    expect(race.rival.get_by_role("button", name="Join the race")).to_have_count(0)


def test_the_winner_need_not_wait_and_the_loser_may_play_on(service, page, new_page):
    race, line, projector = Race(page, new_page(), seats=4), lines.winning_line(), new_page()
    service.wait_for_daily(1)
    race.rival.goto(race.path)
    press(race.rival, "Join the race")
    press(page, "Start with those here")
    mine, theirs = Table(page).ready(), Table(race.rival).ready()
    projector.goto(f"{race.path}/watch")
    expect(projector.locator("#detail")).to_contain_text("Still playing: ")
    call(page, "POST", f"/games/{mine.id}/moves", after=0, moves=["D", "U"] * 400 + line)
    race.expect("You win!", f"Still playing: {race.names[1]}.")
    expect_headline(projector, f"{race.names[0]} wins")
    for width in (1920, 900, 360):
        projector.set_viewport_size({"width": width, "height": 720})
        assert projector.locator(".racer-figures").evaluate_all(CUT_OFF) == 0
    expect(race.rival.locator(".my-place")).to_have_text("Decided. You may play on.")

    press(page, "Rematch")
    race.expect("Rematch", "1 of 4 seats taken. A rematch is never rated.")
    theirs.play(line[:1])
    theirs.expect_in_step(1)
    late = new_page()
    late.goto(race.path)
    press(late, "Go to the next race")
    press(late, "Join the race")
    expect(page.locator(".roster li")).to_have_count(3)


def test_after_an_abandoned_rematch_everyone_follows_the_next(service, page, new_page):
    race = Race(page, new_page())
    service.wait_for_daily(1)
    for each, game in zip((page, race.rival), race.begin(), strict=True):
        give_up(each, game)
    press(page, "Rematch")
    press(page, "Leave")
    expect_headline(page, "This race was cancelled")
    race.rival.goto(race.path)
    press(race.rival, "Rematch")
    expect(page.locator(".roster li").first).to_have_text(re.compile(f"^{race.names[0]}host"))
    expect(race.rival).to_have_url(page.url.partition("#")[0])  # a lobby drops its fragment
    page.goto("/race")
    expect(page.locator("#history li").last).to_contain_text("No winner")


def test_a_friend_gets_a_verdict_and_challenges_back_and_the_sender_closes_the_link(
    service, new_page
):
    sender, friend, line = new_page(), new_page(**PHONE), lines.winning_line()
    names = [sign_up(each) for each in (sender, friend)]
    service.wait_for_daily(1)
    made = call(sender, "POST", "/challenges", game=ended_game(sender, line[:5])["id"])
    path = f"/challenges/{made['id']}"
    sender.goto("/race")
    friend.goto(path)
    press(friend, "Start")
    call(friend, "POST", f"/games/{Table(friend).ready().id}/moves", after=0, moves=line)
    expect_headline(friend, f"You beat {names[0]}!")
    expect(sender.locator("#notices")).to_contain_text(f"{names[1]} beat your result.")

    friend.get_by_role("link", name="Challenge back").click()
    expect(friend.get_by_label("Invite a player")).to_have_value(names[0])
    press(friend, "Make a challenge")
    expect(sender.locator("#notices")).to_contain_text(f"{names[1]} challenges you.")
    sender.goto(path)
    expect_headline(sender, f"{names[1]} beat you")
    press(sender, "Close the link")
    expect_headline(sender, f"{names[1]} wins")


@pytest.mark.parametrize(("mode", "way_in"), [("race", "Join the race"), ("async", "Start")])
def test_a_logged_out_invitee_is_told_whose_seat_it_is_and_brought_back(new_page, mode, way_in):
    sender, page, name = new_page(), new_page(), sign_up(new_page())
    sign_up(sender)
    made = call(sender, "POST", "/challenges", mode=mode, suits=1, number=1, opponent=name)
    page.goto(f"/challenges/{made['id']}")
    expect(page.get_by_role("main")).to_contain_text(f"A seat is kept for {name}.")
    page.get_by_role("link", name=f"Log in as {name}").click()
    fill_in(page, name, PASSWORD, "Log in")
    expect(page.get_by_role("button", name=way_in, exact=True)).to_be_visible()
