import pytest
from playwright.sync_api import expect

from tests.browser.dailies import play_daily
from tests.browser.players import create_account, new_name, sign_up
from tests.browser.races import assert_fits, expect_headline, press
from tests.browser.table import PHONE, call

pytestmark = pytest.mark.browser


def confirm(page, label):
    page.get_by_role("dialog").get_by_role("button", name=label, exact=True).click()


def test_a_club_from_its_invitation_to_its_deletion(service, new_page):
    service.wait_for_daily(1)
    owner, newcomer = new_page(), new_page(**PHONE)
    founder, name = sign_up(owner), new_name()
    owner.goto("/clubs")
    owner.get_by_label("Name").fill("<i>Spiders</i>")
    press(owner, "Make the club")
    expect_headline(owner, "<i>Spiders</i>")
    press(owner, "1 suit")
    link = owner.get_by_label("Link to share").input_value()
    newcomer.goto(owner.url)
    expect(newcomer.get_by_text("A club is private to its members.")).to_be_visible()
    newcomer.goto(link)
    expect_headline(newcomer, "<i>Spiders</i>")
    assert_fits(newcomer)
    newcomer.get_by_role("link", name="Sign up and join").click()
    create_account(newcomer, name)
    expect(newcomer.locator("#size")).to_contain_text("2 members")
    assert newcomer.url == owner.url

    expect(owner.locator("#today-table")).to_contain_text(name)
    game = play_daily(newcomer, 1, [["D"]])
    call(newcomer, "POST", f"/games/{game['id']}/resign")
    expect(owner.locator("#season tbody tr")).to_have_text(f"1{name}11")
    expect(owner.get_by_text(f"Yet to play: {founder}", exact=True)).to_be_visible()

    owner.get_by_role("link", name="Organise one").click()
    owner.get_by_label("Name", exact=True).fill("Club night")
    press(owner, "Make the tournament")
    owner.get_by_role("link", name="<i>Spiders</i>").click()
    expect(owner.locator("#events")).to_contain_text("Club night")
    service.shell(
        "from datetime import timedelta; from django.db.models import F;"
        "from server.clubs.models import Club;"
        "Club.objects.update(created_at=F('created_at') - timedelta(days=32))",
    )
    newcomer.reload()
    press(newcomer, "1 suit")
    expect(newcomer.locator("#past")).to_contain_text("Nobody scored")
    expect(newcomer.locator("#season tbody tr")).to_have_count(1)
    for page in (owner, newcomer):
        assert_fits(page)
    newcomer.locator("#past").get_by_role("button", name="Table").first.click()
    press(newcomer, "Back to this month")
    expect(newcomer.locator("#season tbody tr")).to_have_count(1)

    press(owner, "Renew the link")
    confirm(owner, "Renew")
    expect(owner.get_by_label("Link to share")).not_to_have_value(link)
    press(owner, f"Manage {name}")
    confirm(owner, "Make an owner")
    expect(owner.get_by_text("Owner", exact=True)).to_have_count(2)
    press(owner, "Leave")
    confirm(owner, "Leave")
    expect(owner.get_by_text("You are in no club yet.")).to_be_visible()
    owner.goto(link)
    expect(owner.get_by_text("This invitation is not valid.")).to_be_visible()
    newcomer.reload()
    press(newcomer, "Rename")
    newcomer.get_by_label("Name", exact=True).fill("Mine")
    confirm(newcomer, "Rename")
    expect_headline(newcomer, "Mine")
    press(newcomer, "Delete the club")
    confirm(newcomer, "Delete")
    expect(newcomer.get_by_text("You are in no club yet.")).to_be_visible()
