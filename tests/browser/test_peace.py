"""Blocking from an invitation, a profile and the account page, and reporting."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.players import sign_up
from tests.browser.races import Race, give_up
from tests.browser.table import call

pytestmark = pytest.mark.browser


def send_report(page):
    page.get_by_role("button", name="Report", exact=True).click()
    page.get_by_label("What looks wrong").fill("Rude")
    assert_accessible(page)
    page.get_by_role("button", name="Send report").click()
    expect(page.get_by_text("An operator will look at it")).to_be_visible()


def test_a_pest_is_blocked_unblocked_and_reported(new_page):
    page, pest = new_page(), new_page()
    name, pests_name = sign_up(page), sign_up(pest)
    page.set_viewport_size({"width": 320, "height": 700})
    call(pest, "POST", "/challenges", mode="async", suits=1, number=1, opponent=name)
    page.goto("/race")
    page.get_by_role("button", name="Block").click()
    page.get_by_role("dialog").get_by_role("button", name="Block").click()
    expect(page.get_by_role("button", name="Accept")).to_have_count(0)

    page.goto(f"/players/{pests_name}")
    expect(page.get_by_role("button", name="Unblock")).to_be_visible()
    send_report(page)

    page.goto("/account")
    page.get_by_label("Who may invite me").select_option("nobody")
    expect(page.get_by_text("Your choice is saved.")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Who may invite me")).to_have_value("nobody")
    page.get_by_role("button", name="Unblock").click()
    expect(page.get_by_text("You have blocked nobody.")).to_be_visible()

    club = call(page, "POST", "/clubs", name="Club")
    cup = call(pest, "POST", "/tournaments", name="Cup", mode="race", suits=1, rounds=1)
    for path in (f"/clubs/{club['id']}", f"/tournaments/{cup['id']}"):
        page.goto(path)
        send_report(page)


def test_a_blocked_rivals_rematch_carries_nobody_off(service, page, new_page):
    race = Race(page, new_page())
    service.wait_for_daily(1)
    for each, game in zip((page, race.rival), race.begin(), strict=True):
        give_up(each, game)
    expect(page.get_by_role("button", name="Rematch")).to_be_visible()
    call(page, "PUT", f"/me/blocks/{race.names[1]}")
    with page.expect_response("**/me/blocks?*") as asked:
        call(race.rival, "POST", f"{race.path}/rematch")
    assert asked.value.json()["count"] == 1
    expect(page.get_by_role("link", name="Go to the rematch")).to_be_visible()
    assert_accessible(page)
    assert page.url.endswith(race.path)
