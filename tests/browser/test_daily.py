"""The daily, from its rules to its archive."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.dailies import age_dailies, close_daily, outrun, play_daily, solution
from tests.browser.players import create_account, new_name, sign_up
from tests.browser.table import PHONE, Table, call
from tests.support.service import Service, until

pytestmark = pytest.mark.browser

MARKUP = "<img src=x><b>&amp;"
LINES_OF_TEXT = """(element) => {
  const range = new Range();
  range.selectNodeContents(element);
  return range.getClientRects().length;
}"""


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    """A server of its own, since these tests fill boards and move days."""
    with Service(tmp_path_factory.mktemp("daily")) as running:
        yield running


def test_a_guest_wins_signs_up_and_appears_on_a_watchers_board(new_page, service):
    *opening, ending = solution(service, 1)
    page, watcher, name = new_page(), new_page(), new_name()
    watcher.goto("/daily?suits=1")
    page.goto("/daily?suits=1")
    expect(page.get_by_text("one attempt")).to_be_visible()
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"\d+ min"))
    assert_accessible(page)
    page.get_by_role("button", name="Start").click()
    table = Table(page).ready()
    tools = page.locator(".tools button")
    expect(tools).to_have_text(["Undo", "Redo", "Auto-finish", "Resign"])
    table.play("DD")
    table.look_ahead()
    table.play("U")
    page.reload()
    table.ready().expect_in_step(4)
    table.expect_in_step(play_daily(page, 1, opening)["move_count"])
    table.play(ending)
    game = table.id

    page.get_by_role("link", name="See the leaderboard").click()
    expect(watcher.locator("#leaderboard")).to_contain_text("No wins yet")
    page.locator("#attempt").get_by_role("link", name="Sign up").click()
    create_account(page, name)
    expect(watcher.get_by_role("cell", name=name)).to_be_visible()
    expect(page.locator("tr.mine")).to_contain_text(name)
    expect(page.locator("#facts")).to_contain_text("1 day")
    share = r"🕷️ Spider Arena [\d-]+ · 1 suit · won in [\d:]+, \d+ moves( \(par \d+\))?"
    share += r" · looked ahead · #1 · \S+$"
    expect(page.locator("#share")).to_have_text(re.compile(share))
    assert_accessible(page)

    outrun(service, game, players=55)
    page.set_viewport_size(PHONE["viewport"])
    page.reload()
    expect(page.locator("tr.mine .place")).to_have_text("56")
    expect(page.locator("tbody tr")).to_have_count(51)
    assert page.locator("tr.mine a.name").evaluate(LINES_OF_TEXT) == 1
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("tbody tr")).to_have_count(56)
    page.get_by_role("button", name="Bots").click()
    expect(page.locator("tbody tr")).to_have_count(0)


def test_resigning_ends_the_attempt_and_the_replay_stays_sealed(page, service):
    service.wait_for_daily(1)
    page.goto("/daily/today/1")
    page.get_by_role("button", name="Start").click()
    table = Table(page).ready()
    game = table.id
    table.button("Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.get_by_role("dialog", name="You resigned")).to_contain_text("the coach open when")
    page.get_by_role("link", name="See the leaderboard").click()
    expect(page.locator("#attempt")).to_contain_text("You resigned")
    expect(page.locator("#attempt")).to_contain_text("the coach open when this daily closes")
    expect(page.get_by_role("link", name="Ask the coach")).to_have_count(0)
    expect(page.get_by_role("button", name="Start")).to_have_count(0)
    for path in (f"/games/{game}/replay", "/daily/today/1/par"):
        page.goto(path)
        expect(page.get_by_role("main")).to_contain_text("still sealed")
        expect(page.locator(".card")).to_have_count(0)


def test_a_past_day_is_watched_and_practised_and_markup_in_a_name_stays_text(new_page, service):
    winner, page = new_page(), new_page()
    name = sign_up(winner)
    won = play_daily(winner, 2, solution(service, 2))
    # No such name can be registered, but the pages must not rely on that.
    players = "from server.accounts.models import Player; Player.objects"
    service.shell(f"{players}.filter(username={name!r}).update(username={MARKUP!r})")
    par = until(lambda: call(page, "GET", "/daily/today/2")["deal"]["par"], 200)
    day = close_daily(service, 2)

    for path in ("/profile", "/account"):
        winner.goto(path)
        expect(winner.get_by_role("main")).to_contain_text(MARKUP)
        expect(winner.get_by_role("navigation")).to_contain_text(MARKUP)

    winner.goto(day)
    coach = winner.locator("#attempt").get_by_role("link", name="Ask the coach")
    expect(coach).to_have_attribute("href", f"/games/{won['id']}/coach")

    page.goto("/daily/archive")
    expect(page.get_by_role("button", name="Practise")).to_be_visible()
    assert_accessible(page)
    page.locator(f"a[href='{day}']").click()
    expect(page.locator("td.name")).to_have_text(MARKUP)
    page.get_by_role("link", name=f"Watch {MARKUP}").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    Table(page).expect_moves(f"0/{won['move_count']}")
    start = Table(page).faces()

    page.go_back()
    page.get_by_role("link", name="Watch par").click()
    Table(page).expect_moves(f"0/{par}")
    page.go_back()
    page.get_by_role("button", name="Practise this deal").click()
    table = Table(page).ready()
    assert (table.faces(), table.game()["contest"]) == (start, None)


def test_an_old_days_share_line_has_that_days_streak(page, service):
    sign_up(page)
    for _ in range(2):
        play_daily(page, 1, solution(service, 1))
        age_dailies(service, 1)
    play_daily(page, 1, solution(service, 1))
    days = call(page, "GET", "/daily?suits=1&limit=3")["entries"]
    for daily, streak in zip(days, ("3-day streak", "2-day streak", None), strict=True):
        page.goto(f"/daily/{daily['date']}/1")
        expect(page.locator("#facts")).to_contain_text("3 days")
        found = re.search(r"\d+-day streak", page.locator("#share").inner_text())
        assert (found and found[0]) == streak


def test_a_daily_begun_before_midnight_is_offered_beside_todays(page, service):
    service.wait_for_daily(1)
    table = Table(page).open(1, "sealed")
    game = table.id
    age_dailies(service, 1)
    page.goto("/daily?suits=1")
    expect(page.get_by_role("button", name="Start")).to_be_visible()
    expect(page.locator(".call")).to_contain_text("Your clock is running in the daily.")
    assert_accessible(page)
    page.locator(".call").get_by_role("link", name="Go").click()
    assert table.ready().id == game


def test_a_loss_has_a_place_a_chart_and_a_share_line(new_page, service):
    lists, page = solution(service, 4), new_page(**PHONE)
    for each, count in ((new_page(), None), (page, 20), (new_page(), 1)):
        sign_up(each)
        call(each, "POST", f"/games/{play_daily(each, 4, lists[:count])['id']}/resign")
    page.goto("/daily?suits=4")
    expect(page.locator("#attempt")).to_contain_text("You placed 2nd of 3; 1 won.")
    expect(page.locator("#share")).to_contain_text("runs · 2nd of 3 · ")
    expect(page.locator(".field-chart .mine")).to_have_count(1)
    expect(page.locator("#leaderboard tbody tr")).to_have_count(1)
    page.get_by_text("All places").click()
    expect(page.locator("#standings tbody tr")).to_have_count(3)
    assert_accessible(page)
    sign_up(late := new_page())
    call(late, "POST", f"/games/{play_daily(late, 4, lists[:1])['id']}/resign")
    expect(page.locator("#standings tbody tr")).to_have_count(4)
    page.locator("#standings tr.mine a").click()
    expect(page.locator("#contests")).to_contain_text("Sealed")
