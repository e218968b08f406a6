"""A solver's win, from the player's page and the operator's, on a server that screens games."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.dailies import close_daily, play_daily, solution
from tests.browser.players import fill_in, sign_up
from tests.browser.table import Table
from tests.spider.cli.command import run
from tests.support.api import PASSWORD
from tests.support.service import Service

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    settings = {"SPIDER_FAIR_PLAY": "on", "SPIDER_DAILY_GUESTS": "off"}
    with Service(tmp_path_factory.mktemp("fair-play"), **settings) as running:
        yield running


def test_a_win_is_held_approved_reported_voided_and_audited(new_page, service):
    *opening, ending = solution(service, 2, first_win=True)
    page, rival, operator = new_page(), new_page(), new_page()
    rival.goto("/daily?suits=2")
    expect(rival.get_by_role("link", name="Sign up to play")).to_be_visible()
    name = sign_up(page)
    game = play_daily(page, 2, opening)
    page.goto("/daily/today/2")
    table = Table(page).ready()
    table.expect_in_step(game["move_count"])
    table.play(ending)
    expect(page.get_by_role("dialog")).to_contain_text("It is waiting for review.")
    expect(page.get_by_role("dialog")).to_contain_text("If this is a mistake, ask")
    page.get_by_role("link", name="See the leaderboard").click()
    expect(page.locator("#attempt")).to_contain_text("waiting for review")
    expect(page.locator("#leaderboard")).to_contain_text("No wins yet")

    players = "from server.accounts.models import Player; Player.objects"
    service.shell(f"{players}.create_superuser('operator', {PASSWORD!r})")
    operator.goto("/admin/")
    fill_in(operator, "operator", PASSWORD, "Log in")

    def decide(expected, decision, reason="I watched it"):
        operator.goto("/admin/fairplay/matter/")
        operator.get_by_role("link", name=name).click()
        expect(operator.get_by_role("main")).to_contain_text(expected)
        operator.get_by_role("button", name=decision).click()
        operator.get_by_label("Reason").fill(reason)
        operator.get_by_role("button", name="Confirm").click()

    decide("the table was the solver's own", "Approve result")
    expect(page.locator("#attempt h2")).to_have_text("You won! You are #1.")
    expect(page.locator("#attempt")).not_to_contain_text("waiting for review")

    sign_up(rival)
    rival.reload()
    rival.get_by_role("button", name="Report a result").click()
    rival.get_by_label("What looks wrong").fill("Far too short")
    assert_accessible(rival)
    rival.get_by_role("button", name="Send report").click()
    expect(rival.get_by_text("An operator will look at it")).to_be_visible()
    decide("Far too short", "Void result", "A <b>solver</b> played it")
    expect(page.locator("#attempt")).to_contain_text("A <b>solver</b> played it")
    expect(page.locator("#attempt h2")).to_have_text("You won!")

    expect(page.locator("#share")).to_contain_text("voided")

    audit = run("audit", service.url + close_daily(service, 2))
    for path in ("/daily/archive", f"/games/{game['id']}/replay", "/profile"):
        page.goto(path)
        expect(page.get_by_text("Won, voided")).to_be_visible()
    page.get_by_role("button", name="Why?").click()
    expect(page.get_by_role("dialog")).to_contain_text("the table was the solver's own")
    page.goto("/race")
    expect(page.get_by_role("main")).to_contain_text("An operator has voided your result")
    assert_accessible(page)
    page.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_role("main")).not_to_contain_text("An operator has voided your result")
    assert audit.status == 0
    assert f"{name}'s game {game['id']} was held for review, and then voided" in audit.out
    assert "Screened here, its moves alone show: " in audit.out
    assert ("no sign" in audit.out, "Far too short" in audit.out) == (False, False)

    operator.goto(f"/admin/accounts/player/?q={name}")
    operator.get_by_role("link", name=name).click()
    operator.get_by_role("button", name="Ban").click()
    operator.get_by_label("Reason").fill("Cheating")
    operator.get_by_role("button", name="Confirm").click()
    page.goto("/daily")
    expect(
        page.get_by_text("This account is banned. The reason given is “Cheating”")
    ).to_be_visible()
