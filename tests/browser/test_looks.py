"""How the table can be dressed, and how the site fits small screens and large text."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import lines
from tests.browser.axe import assert_accessible
from tests.browser.table import PHONE, Table
from tests.support.service import until

pytestmark = pytest.mark.browser

ON_ITS_SIDE = PHONE | {"viewport": {"width": 640, "height": 340}}
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll(".game :is(span, b, small)")]
  .filter((each) => each.offsetWidth > 1 && each.textContent.trim())
  .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""


def test_size_backs_felt_and_a_hidden_clock_show_at_once_and_are_kept(page):
    def style(selector, name):
        return page.locator(selector).first.evaluate(f"it => getComputedStyle(it).{name}")

    def looks():
        back = ".cards .card:not([data-card])"
        width = page.locator(".cards [data-card]").first.bounding_box()["width"]
        return width, style(back, "backgroundColor"), style(".game", "backgroundImage")

    table = Table(page).open()
    usual = looks()
    table.button("Game options").click()
    for choice in ("Small", "Ruby", "Wine"):
        table.button(choice).click()
    page.get_by_label("Show the clock").uncheck()
    chosen = looks()
    assert chosen[0] < usual[0]
    assert not set(chosen) & set(usual)
    page.reload()
    table.ready().play(lines.winning_line()[:1])
    table.expect_in_step(1)
    assert looks()[1:] == chosen[1:]
    expect(page.locator("[data-figure=clock]")).to_be_hidden()
    assert_accessible(page)
    table.button("Game options").click()
    table.button("Large").click()
    assert looks()[0] > usual[0]


@pytest.mark.parametrize(("width", "text"), [(320, 16), (360, 32), (1000, 32)])
def test_the_menu_leads_everywhere_on_a_narrow_screen_and_with_large_text(new_page, width, text):
    page = new_page(viewport={"width": width, "height": 640})
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": text}})
    for path in ("/?suits=1&number=1", "/help"):
        page.goto(path)
        assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == f"{text}px"
        menu = page.get_by_role("button", name="Menu")
        expect(menu).to_be_in_viewport(ratio=1)
        menu.click()
        for name in ("Today’s deal", "Play with others", "Clubs"):
            site = page.get_by_role("navigation", name="Site")
            link = site.get_by_role("link", name=name, exact=True)
            link.scroll_into_view_if_needed()
            expect(link).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("device", [PHONE, ON_ITS_SIDE], ids=["upright", "on its side"])
def test_a_dead_ends_panel_covers_no_card_and_no_label_is_tiny(new_page, device):
    table = Table(new_page(**device)).open(4)
    table.skip(lines.dead_end())
    expect(table.notice).to_be_in_viewport(ratio=1)
    columns = table.page.locator(".columns").bounding_box()
    assert columns["y"] + columns["height"] <= table.notice.bounding_box()["y"]
    assert table.page.evaluate(SMALLEST_TEXT) >= 10


def test_a_move_that_the_server_lacks_is_not_called_live(page):
    table, held = Table(page).open(), []
    table.play("D")
    table.expect_in_step(1)
    page.route("**/moves", lambda route: held.append(route))
    table.play("U")
    expect(page.locator(".connection")).to_have_text("Saving…")
    until(lambda: page.wait_for_timeout(10) or held)[0].continue_()
    expect(page.locator(".connection")).to_have_text("Live")


def test_a_win_is_seen_before_its_result(page):
    table, (*line, last) = Table(page).open(), lines.winning_line()
    table.skip(line)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 60)
    table.play([last])
    page.clock.run_for(1000)
    expect(page.locator(".cleared")).to_be_attached()
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.keyboard.press("Space")
    expect(page.get_by_role("dialog", name="You won!")).to_be_visible()


def test_the_daily_counts_down_in_units_and_explains_a_wrong_date(page, service):
    service.wait_for_daily(1)
    page.goto("/daily?suits=1")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^\d+ (hr|min)s? \d+ (min|sec)s?$"))
    for date in ("2020-02-31", "2999-01-01"):
        page.goto(f"/daily/{date}/1")
        expect(page.locator("#attempt")).to_contain_text("There is no daily for that date")
        expect(page.get_by_role("link", name="Play today’s deal")).to_be_visible()


def test_a_newcomer_gets_an_easy_deal_and_a_welcome_once(new_page):
    page = new_page(**PHONE)
    page.goto("/")
    table = Table(page)
    expect(table.notice).to_contain_text("Welcome!")
    expect(page.locator(".deal-name")).to_contain_text("1 suit")
    script = page.locator("link[href$='easy-deals.js']")
    numbers = script.evaluate("async ({ href }) => (await import(href)).EASY_DEALS")
    assert int(page.url.rpartition("=")[2]) in numbers["1"]
    expect(page.locator(".column.hinted")).to_have_count(1)
    assert_accessible(page)
    table.button("Got it").click()
    expect(page.locator(".hinted")).to_have_count(0)
    page.reload()
    table.button("New").click()
    expect(table.notice).to_be_empty()
    page.get_by_label("Easy deals only").check()
    table.button("4 suits").click()
    expect(page.locator(".deal-name")).to_contain_text("4 suits")
    assert int(page.url.rpartition("=")[2]) in numbers["4"]
