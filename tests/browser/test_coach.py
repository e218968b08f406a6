"""The coach's page, from the result of a game to the trend on the profile."""

import re

import pytest
from playwright.sync_api import expect

import spider
from tests.browser import lines
from tests.browser.axe import assert_accessible
from tests.browser.players import ended_game, sign_up
from tests.browser.races import Race, assert_fits, give_up
from tests.browser.table import PHONE, Table, call

pytestmark = pytest.mark.browser


def faces_after(moves):
    return lines.after(moves, 2, 7).view().to_json()["columns"]


def test_a_game_is_ended_and_its_lessons_are_tried_with_no_record_touched(new_page):
    page = new_page(**PHONE)
    sign_up(page)
    table = Table(page).open(2, 7)
    table.skip("DDDD")
    game = table.id
    table.button("End game").click()
    table.button("End it").click()
    expect(page.locator(".strip .pin")).to_have_count(3)
    first, second, _ = call(page, "GET", f"/games/{game}/coach")["report"]["lessons"]
    records = [call(page, "GET", path) for path in ("/me/stats", "/me/games")]
    card, verdict = page.locator(".lesson").first, page.locator(".verdict")
    expect(card).to_contain_text(first["reason"])

    card.get_by_role("button", name="Try it from here").click()
    expect(page.locator(".columns")).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".task")).to_contain_text(first["reason"])
    expect(page.locator(".task")).to_be_in_viewport(ratio=0.99)
    assert table.faces() == faces_after("D" * first["start"])
    table.play("D", "tap")
    expect(verdict).to_have_text("That is no better than what was played.")
    assert_accessible(page)
    assert_fits(page)
    table.button("Try again").click()
    table.button("Hint").click()
    target = spider.parse_move(first["line"][0]).target
    expect(page.locator(".column").nth(target)).to_contain_class("hinted")
    table.play(first["line"], "tap")
    expect(verdict).to_have_text("Yes, that is better.")

    table.button("Next lesson").click()
    expect(page.locator(".task")).to_contain_text(second["reason"])
    table.button("Show the answer").click()
    table.button("Last move").click()
    assert table.faces() == faces_after([*"D" * second["start"], *second["line"]])
    assert [call(page, "GET", path) for path in ("/me/stats", "/me/games")] == records

    page.goto("/profile")
    expect(page.locator(".accuracy-chart a")).to_have_attribute("href", f"/games/{game}/coach")
    expect(page.locator("#accuracy tbody")).to_contain_text("Dealing with useful moves left")


def test_a_visitor_asks_and_a_lesson_or_the_graph_brings_the_table_into_view(new_page):
    page, visitor = new_page(), new_page(**PHONE)
    sign_up(page)
    game = ended_game(page, "DDDD")["id"]
    visitor.goto(f"/games/{game}/coach")
    visitor.get_by_role("button", name="Ask the coach").click()
    expect(visitor.locator(".lesson")).to_have_count(3)
    lesson = call(page, "GET", f"/games/{game}/coach")["report"]["lessons"][2]
    columns, slider = visitor.locator(".columns"), visitor.get_by_role("slider")
    visitor.get_by_role("button", name=f"Move {lesson['move']}:").click()
    expect(columns).to_be_in_viewport(ratio=0.99)
    expect(slider).to_have_value(str(lesson["start"]))
    slider.evaluate("slider => slider.scrollIntoView()")
    expect(columns).not_to_be_in_viewport(ratio=0.99)
    slider.fill(str(lesson["move"]))
    expect(columns).to_be_in_viewport(ratio=0.99)
    expect(visitor.locator(".caption")).to_contain_text(re.compile(r"This move: .\d+\. The deal"))
    assert_accessible(visitor)
    assert_fits(visitor)

    for name, path in {
        "Puzzles from this game": f"/puzzles?game={game}",
        "Learn the basics": "/learn?lesson=tidying",
    }.items():
        expect(visitor.get_by_role("link", name=name).last).to_have_attribute("href", path)
    visitor.get_by_role("link", name="Open on the analysis board").last.click()
    expect(visitor.get_by_role("heading", name="Analysis board")).to_be_visible()
    Table(visitor).expect_moves(f"{lesson['start']}/4")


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
