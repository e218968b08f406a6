"""The practice page: which game is on the table, and what can be done with it."""

import re

import pytest
from playwright.sync_api import expect

import spider
from tests.browser.table import Table, call
from tests.support.service import until

pytestmark = pytest.mark.browser


def test_a_visitor_gets_a_game_at_once_and_the_address_names_the_deal(new_page):
    mine, friends = Table(new_page()), Table(new_page())
    mine.page.goto("/")
    deal = mine.ready().game()["deal"]
    assert mine.page.url.endswith(f"/?suits=1&number={deal['number']}")
    friends.page.goto(mine.page.url)
    start = spider.deal(1, deal["number"]).view().to_json()["columns"]
    assert friends.ready().faces() == mine.faces() == start


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_game_page_is_small_and_all_from_this_host(new_page, service, language):
    page = new_page(locale=language)
    Table(page).open()
    loaded = page.evaluate("""() => ["navigation", "resource"]
        .flatMap((kind) => performance.getEntriesByType(kind))
        .map((entry) => [entry.name, entry.transferSize])""")
    assert all(url.startswith(service.url) for url, _ in loaded)
    assert 20_000 < sum(size for _, size in loaded) < 150_000
    assert set(re.findall(r"/words/([^/]+)", str(loaded))) == {language} - {"en"}


def test_pause_covers_the_cards_even_over_a_reload(page):
    table = Table(page).open()
    table.play("D")
    table.button("Pause").click()
    expect(page.locator(".card[data-card]:visible")).to_have_count(0)
    page.reload()
    table.ready().page.keyboard.press("d")
    expect(table.toast).to_contain_text("The game is paused")
    table.button("Resume").click()
    expect(page.locator(".card[data-card]:visible")).to_have_count(20)
    table.play("U")
    table.expect_in_step(2)


def test_restart_by_number_and_other_suits(page):
    table = Table(page).open()
    first, start = table.id, table.faces()
    table.play("D")
    table.button("Game options").click()
    table.button("Restart this deal").click()
    table.button("Leave it").click()
    expect(table.root).not_to_have_attribute("data-game", first)
    assert table.faces() == start
    until(lambda: call(page, "GET", f"/games/{first}")["status"] == "resigned")

    table.button("Game options").click()
    page.get_by_label("Play a deal by number").fill("77")
    page.keyboard.press("Enter")
    page.wait_for_url("**/?suits=1&number=77")

    table.ready().button("New").click()
    page.get_by_label("Winnable deals only").check()
    with page.expect_request("**/games") as request:
        table.button("4 suits").click()
    assert request.value.post_data_json == {"suits": 4, "winnable": True}
    page.wait_for_url(re.compile(r"suits=4&number=\d+"))
    page.context.set_offline(True)
    table.new_game("2 suits")
    expect(table.toast).to_contain_text("offline you get an ordinary one")
    page.wait_for_url(re.compile(r"suits=2&number=\d+"))


def test_options_change_the_table_and_are_kept(page):
    def colours(selector, name):
        read = f"all => all.map((card) => getComputedStyle(card).{name})"
        return len(set(page.locator(selector).evaluate_all(read)))

    table = Table(page).open(4)
    table.skip("DD")
    assert (colours("[data-card]", "color"), colours("[data-card]", "backgroundColor")) == (2, 2)
    table.button("Game options").click()
    page.get_by_label("Four-colour suits").check()
    page.get_by_label("Dim cards that cannot move").uncheck()
    page.get_by_label("Sound").check()
    table.button("Dark").click()
    page.reload()
    table.ready().play("D")
    assert (colours("[data-card]", "color"), colours("[data-card]", "backgroundColor")) == (4, 1)
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
