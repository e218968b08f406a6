"""An organiser corrects a tournament, from wherever they happen to be."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.players import create_account, new_name, sign_up
from tests.browser.races import assert_fits, expect_headline, press
from tests.browser.table import PHONE, call
from tests.browser.tournaments import expect_banner, organise

pytestmark = pytest.mark.browser

NO_ZONE = """
const resolved = Intl.DateTimeFormat.prototype.resolvedOptions;
Intl.DateTimeFormat.prototype.resolvedOptions = function () {
  return { ...resolved.call(this), timeZone: "Etc/Unknown" };
};
"""


def test_a_browser_with_no_time_zone_makes_one(page):
    page.add_init_script(NO_ZONE)
    sign_up(page)
    page.goto("/tournaments/new")
    page.get_by_label("Name", exact=True).fill("Cup")
    expect(page.get_by_label("Time zone")).to_have_value("UTC")
    press(page, "Make the tournament")
    expect_headline(page, "Cup")


def test_a_series_keeps_its_zone_and_its_entrants_through_corrections(new_page):
    def save(start=None, weeks=None):
        press(host, "Schedule")
        expect(host.get_by_label("Time zone")).to_have_value("Asia/Tokyo")
        expect(host.get_by_label("Move")).to_be_hidden()
        if start:
            host.get_by_label("Start").fill(start)
            host.get_by_label("Move").select_option(weeks)
            assert_fits(host)
        press(host, "Save")
        expect(host.get_by_role("dialog")).to_have_count(0)
        saved = call(host, "GET", path)
        return saved["starts_at"], saved["moved_from"], saved["time_zone"]

    host, player = new_page(timezone_id="America/New_York", **PHONE), new_page()
    day, later = ((datetime.now(UTC) + timedelta(days=n)).date() for n in (3, 4))
    usual = f"{day}T10:00:00Z"
    path = organise(host, starts_at=usual, weekly=True, time_zone="Asia/Tokyo", time_limit=444)
    name = sign_up(player)
    call(player, "POST", f"{path}/join")
    player.goto("/race")
    host.goto(path)
    expect_banner(host, "Weekly, by Asia/Tokyo time")
    assert save() == (usual, None, "Asia/Tokyo")
    assert save(f"{later}T20:00", "This week only") == (f"{later}T11:00:00Z", usual, "Asia/Tokyo")
    expect(player.locator("#notices li")).to_contain_text(["“Cup” has a new time."])

    host.get_by_role("link", name="Change the terms").click()
    expect(host.get_by_label("Name", exact=True)).to_have_value("Cup")
    host.get_by_label("Name", exact=True).fill("Shield")
    host.get_by_label("Rounds").fill("5")
    assert_fits(host)
    press(host, "Save")
    expect_banner(host, "5 rounds")
    expect_banner(host, "444 seconds a game")
    assert call(host, "GET", path)["moved_from"] == usual
    player.get_by_role("link", name="Go", exact=True).click()
    expect(player.get_by_text("“Shield” has a new time and new terms.")).to_be_visible()

    press(host, "Remove a player")
    press(host, "Remove")
    expect(player.get_by_text("The organiser has removed you")).to_have_count(1)
    press(host, "Readmit a player")
    expect(host.get_by_role("dialog").get_by_label("Player")).to_have_value(name)
    press(host, "Readmit")
    expect(player.get_by_text("You are in.")).to_be_visible()


def test_a_clubs_link_takes_a_newcomer_to_its_tournament(new_page):
    host, newcomer = new_page(), new_page(**PHONE)
    owner = sign_up(host)
    club = call(host, "POST", "/clubs", name="Spiders")
    terms = {"name": "Cup", "mode": "race", "suits": 1, "rounds": 1, "club": club["id"]}
    host.goto(call(host, "POST", "/tournaments", **terms)["url"])
    newcomer.goto(host.get_by_label("Link to share").input_value())
    newcomer.get_by_role("link", name="Sign up and join").click()
    create_account(newcomer, name := new_name())
    press(newcomer, "Join")
    expect(host.get_by_role("group", name="Points")).to_contain_text(name)

    host.goto(club["url"])
    press(host, f"Manage {owner}")
    press(host, "Take ownership away")
    expect(host.locator("#toast")).to_have_text(
        "A club needs an owner. Make someone else one first."
    )
    host.keyboard.press("Escape")
    press(host, f"Manage {name}")
    press(host, "Remove from the club")
    press(host, f"Readmit {name}")
    expect(host.locator("#members li")).to_have_count(1)
