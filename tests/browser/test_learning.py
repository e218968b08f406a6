"""The lessons for beginners, played as a beginner would."""

import json
import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

import spider
from tests.browser.axe import assert_accessible
from tests.browser.table import PHONE, Table

#: Each short lesson: how it is played, and its moves. A wrong one comes with words of its answer.
#: Where there is a choice, these are not the moves that the hints would give.
COURSE = {
    "moving": ("drag", [("0-2x1", "one rank higher"), ("D", "no need"), "6-0x1 3-5x1 1-8x1"]),
    "runs": ("tap", [("2-6x1", "single card"), "4-5x2 1-2x3"]),
    "lifting": ("keys", [("4-2x4", "only a run of one suit"), "7-4x3 4-1x7"]),
    "dealing": ("keys", [("D", "Fill every empty column"), "5-3x1 D"]),
    "in-suit": ("tap", [("1-0x1", "same suit"), "8-9x1 5-4x1 1-2x1"]),
    "high-first": ("click", [("0-2x1", "higher card first"), "4-6x1 2-6x1 0-6x1"]),
    "which-card": ("keys", [("0-2x1", "fewer face-down"), "5-6x1 3-2x1"]),
    "empty-columns": ("tap", ["2-3x1", ("0-2x1", "no way out"), "6-2x1 6-4x1 2-4x1"]),
    "tidying": ("tap", ["5-6x1 0-1x1", ("D", "Not yet"), "3-0x1 D"]),
}
#: From the start of the last lesson, these leave the hints with no way on.
ASTRAY = "8-3x1 6-7x2 D 8-3x1 8-6x1 4-9x1 0-4x1 0-5x1 7-5x1"
HINTED = """() => {
  const columns = [...document.querySelectorAll(".column")];
  const cards = [...document.querySelectorAll(".card.hinted")];
  if (!cards.length) return "D";
  const left = document.querySelector(".cards").getBoundingClientRect().x
    + parseFloat(cards[0].style.translate);
  const source = columns.findIndex((each) => Math.abs(each.getBoundingClientRect().x - left) < 2);
  return `${source}-${columns.findIndex((each) => each.matches(".hinted"))}x${cards.length}`;
}"""


def link(page, name):
    return page.get_by_role("main").get_by_role("link", name=name)


def test_a_newcomer_is_led_through_the_short_lessons(new_page):
    page = new_page(**PHONE)
    table, verdict = Table(page), page.locator(".verdict")
    page.goto("/")
    link(page, "Learn to play").tap()
    expect(page.locator("#way-on")).to_contain_text("0 of 10")
    link(page, "Start").tap()
    expect(page.locator(".column.hinted")).to_have_count(1)
    for name, (by, steps) in COURSE.items():
        expect(page).to_have_url(re.compile(f"lesson={name}$"))
        expect(table.button("Hint")).to_be_visible()
        for step in steps:
            expect(link(page, "Next lesson")).to_have_count(0)
            if isinstance(step, str):
                table.play(step.split(), by)
                continue
            before = table.faces()
            table.play(step[:1], by)
            expect(verdict.or_(table.toast).filter(has_text=step[1])).to_be_visible()
            assert table.faces() == before
        expect(verdict).to_have_attribute("data-verdict", "better")
        if name == "runs":
            assert_accessible(page)
        page.keyboard.press("Enter") if by == "keys" else link(page, "Next lesson").tap()
    link(page, "Lesson 10 of 10").tap()
    expect(page.locator("#lessons .badge")).to_have_count(9)
    expect(link(page, "Next lesson")).to_have_attribute("href", "/learn?lesson=first-win")
    assert_accessible(page)


def test_the_last_lesson_is_won_by_hints_with_no_server_and_leads_to_a_game(page):
    table, verdict = Table(page), page.locator(".verdict")
    page.goto("/help")
    link(page, "Learn to play").click()
    calls = []
    page.on("request", lambda request: "/api/" in request.url and calls.append(request.url))
    link(page, "Your first win").click()
    expect(table.button("Hint")).to_be_visible()
    table.play(ASTRAY.split())
    expect(verdict).to_contain_text("no way on")

    left = table.faces()
    page.reload()
    expect(verdict).to_contain_text("no way on")
    assert table.faces() == left
    address = urlsplit(link(page, "Analysis board").get_attribute("href"))
    linked = spider.read_position(json.loads(parse_qs(address.query)["position"][0]))
    assert (address.path, linked.view().to_json()["columns"]) == ("/analysis", left)

    page.get_by_role("button", name=re.compile("^Go back")).click()
    for _ in range(80):
        if verdict.text_content():
            break
        page.keyboard.press("h")
        table.play([page.evaluate(HINTED)])
    expect(verdict).to_contain_text("You won")
    expect(page.locator(".runs b")).to_have_text("8/8")
    assert not calls

    link(page, "Play an easy 2-suit game").click()
    expect(page.locator(".deal-name")).to_contain_text("2 suits")
    script = page.locator("link[href$='easy-deals.js']")
    numbers = script.evaluate("async ({ href }) => (await import(href)).EASY_DEALS")
    assert int(page.url.rpartition("=")[2]) in numbers["2"]


def test_a_bad_link_or_a_bad_record_loses_nothing(page):
    table = Table(page)
    page.goto("/learn?lesson=flying")
    expect(page.get_by_text("That link names no lesson")).to_be_visible()
    page.evaluate("""localStorage.setItem("spider:learn:moves:runs", '["0-0", 7]')""")
    link(page, "Moving runs").click()
    expect(table.button("Hint")).to_be_visible()
    start = table.faces()
    for way_back in ("Undo", "Restart"):
        table.play(["1-2x3"])
        assert table.faces() != start
        table.button(way_back).click()
        assert table.faces() == start
