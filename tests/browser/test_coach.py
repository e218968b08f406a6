"""The coach's page, from the result of a game to the trend on the profile."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import lines
from tests.browser.axe import assert_accessible
from tests.browser.players import ended_game, sign_up
from tests.browser.races import Race, assert_fits, give_up
from tests.browser.table import PHONE, Table, call

pytestmark = pytest.mark.browser


def faces_after(moves):
    return lines.after(moves, 1).view().to_json()["columns"]


def test_a_lesson_is_watched_and_tried_and_the_game_joins_the_trend(new_page):
    page, visitor = new_page(), new_page(**PHONE)
    sign_up(page)
    game = ended_game(page, "DDDD")["id"]
    visitor.goto(f"/games/{game}/coach")
    expect(visitor.get_by_role("button", name="Ask the coach")).to_be_visible()
    page.goto(f"/games/{game}/replay")
    page.get_by_role("link", name="Ask the coach").click()
    expect(page.locator(".strip .pin")).to_have_count(3)
    lesson = call(page, "GET", f"/games/{game}/coach")["report"]["lessons"][0]
    card, table = page.locator(".lesson").first, Table(page)
    expect(card).to_contain_text(lesson["reason"])
    page.get_by_role("slider").fill(str(lesson["end"]))
    expect(page.locator(".caption")).to_contain_text(re.compile(r"Choice .[1-9]\d*, the deal"))
    assert_accessible(page)

    before = ["D"] * lesson["start"]
    card.get_by_role("button", name="Better line").click()
    table.button("Last move").click()
    assert table.faces() == faces_after([*before, *lesson["line"]])
    card.get_by_role("button", name="Try it from here").click()
    table.ready().expect_in_step(lesson["start"])
    assert table.faces() == faces_after(before)

    page.goto("/profile")
    expect(page.locator(".accuracy-chart a")).to_have_attribute("href", f"/games/{game}/coach")
    visitor.get_by_role("button", name="Ask the coach").click()
    expect(visitor.locator(".lesson")).to_have_count(3)
    assert_fits(visitor)


def test_the_time_of_a_race_stands_beside_the_rivals(new_page):
    page, rival = new_page(**PHONE), new_page()
    race = Race(page, rival)
    ours, theirs = race.begin()
    page.wait_for_timeout(1_100)  # the panel is left out of a game that took no time
    give_up(page, ours, ["D", "D"])
    give_up(rival, theirs, ["D"])
    place = {1: "1st", 2: "2nd"}[call(page, "GET", f"/games/{ours['id']}/pace")["rival_rank"]]
    page.goto(f"/games/{ours['id']}/coach")
    panel = page.locator(".pace")
    expect(panel).to_contain_text(f"{race.names[1]}, who came {place}")
    expect(panel.locator("tbody tr")).to_contain_text(["Opening", "After deal 1", "After deal 2"])
    expect(panel.get_by_role("link")).to_have_attribute("href", f"/games/{theirs['id']}/coach")
    assert_fits(page)
