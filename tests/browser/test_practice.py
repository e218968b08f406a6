"""The practice page: which game is on the table, and what can be done with it."""

import re

import pytest
from playwright.sync_api import expect

import spider
from tests.browser import lines
from tests.browser.table import Table, call
from tests.support.service import until

pytestmark = pytest.mark.browser


def test_a_visitor_gets_two_suits_at_once_and_the_address_names_the_deal(new_page):
    mine, friends = Table(new_page()), Table(new_page())
    mine.page.goto("/")
    deal = mine.ready().game()["deal"]
    assert mine.page.url.endswith(f"/?suits=2&number={deal['number']}")
    friends.page.goto(mine.page.url)
    start = spider.deal(2, deal["number"]).view().to_json()["columns"]
    assert friends.ready().faces() == mine.faces() == start


def test_the_game_page_is_small_and_all_from_this_host(page, service):
    Table(page).open()
    loaded = page.evaluate("""() => ["navigation", "resource"]
        .flatMap((kind) => performance.getEntriesByType(kind))
        .map((entry) => [entry.name, entry.transferSize])""")
    assert all(url.startswith(service.url) for url, _ in loaded)
    assert 20_000 < sum(size for _, size in loaded) < 150_000


@pytest.mark.parametrize("query", ["suits=3", "number=0", "suits=2&number=1e3", "number=<b>"])
def test_a_bad_link_is_explained_and_still_deals(page, query):
    page.goto(f"/?{query}")
    expect(page.locator("#toast")).to_contain_text("That link names no deal")
    Table(page).ready().expect_in_step(0)


def test_pause_covers_the_cards_and_stops_the_clock_even_over_a_reload(page):
    table = Table(page).open()
    table.play("D")
    table.button("Pause").click()
    expect(page.locator(".card[data-card]:visible")).to_have_count(0)
    until(lambda: table.game()["paused"])
    page.reload()
    page.keyboard.press("d")
    table.button("Resume").click()
    expect(page.locator(".card[data-card]:visible")).to_have_count(20)
    table.play("U")
    table.expect_in_step(2)
    assert table.game()["clock_running"]


def test_restart_by_number_and_other_suits(page):
    table = Table(page).open()
    first, start = table.id, table.faces()
    table.play("D")
    table.button("Game options").click()
    table.button("Restart this deal").click()
    expect(table.root).not_to_have_attribute("data-game", first)
    assert table.faces() == start
    until(lambda: call(page, "GET", f"/games/{first}")["status"] == "resigned")

    table.button("Game options").click()
    page.get_by_label("Play a deal by number").fill("77")
    page.keyboard.press("Enter")
    page.wait_for_url("**/?suits=1&number=77")

    table.button("Game options").click()
    page.get_by_label("Winnable deals only").check()
    page.keyboard.press("Escape")
    with page.expect_request("**/games") as request:
        table.button("4 suits").click()
    assert request.value.post_data_json == {"suits": 4, "winnable": True}
    page.wait_for_url(re.compile(r"suits=4&number=\d+"))


def test_leaving_a_game_under_way_can_be_called_off(page):
    table = Table(page).open()
    table.skip(lines.winning_line()[:12])
    table.button("2 suits").click()
    table.button("Cancel").click()
    expect(table.button("1 suit")).to_have_attribute("aria-pressed", "true")
    table.expect_in_step(12)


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


@pytest.mark.parametrize(
    ("suits", "moves", "answer"),
    [(1, lambda: ["D", "U"], "Yes."), (4, lines.dead_end, "proven lost")],
)
def test_can_i_still_win(page, suits, moves, answer):
    table = Table(page).open(suits)
    table.skip(moves())
    for name in ("Game options", "Can I still win?", "Ask the solver"):
        table.button(name).click()
    expect(page.get_by_role("dialog")).to_contain_text(answer)
    expect(page.get_by_role("dialog")).to_contain_text("looking at the hidden cards")
    assert table.game()["assisted"]


@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360)])
def test_thirty_cards_and_the_thumb_buttons_fit_a_phone(new_page, width, height):
    page = new_page(viewport={"width": width, "height": height}, has_touch=True, is_mobile=True)
    number, moves = lines.long_column(30)
    table = Table(page).open(1, number)
    table.skip(moves)
    cards = max((column["cards"] for column in table.columns()), key=len)
    area = page.locator(".columns").bounding_box()
    assert len(cards) >= 30
    assert cards[-1]["top"] + cards[-1]["height"] <= area["y"] + area["height"] + 1 <= height
    indexes = page.locator(".card:not(.piled) .index").evaluate_all(
        "all => all.map((index) => index.getBoundingClientRect().height)"
    )
    assert min(indexes) >= 8
    for thumb in page.locator(".thumb").all():
        box = thumb.bounding_box()
        assert box["y"] > height * 0.7
        assert min(box["width"], box["height"]) >= 44
    assert page.evaluate("document.documentElement.scrollWidth") == width
    expect(page.locator("html")).to_have_css("touch-action", "manipulation")
