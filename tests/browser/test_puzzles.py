"""The page of puzzles, by mouse, touch and keyboard, and with no network."""

import re

import pytest
from playwright.sync_api import expect

from spider.puzzles import judge
from tests.browser.axe import assert_accessible
from tests.browser.players import ended_game, sign_up
from tests.browser.puzzles import Solver
from tests.browser.table import call
from tests.server.puzzles.scenes import careless_play
from tests.support.seeded.thrift import ready_puzzles
from tests.support.service import until

pytestmark = pytest.mark.browser

PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}


@pytest.fixture(autouse=True)
def stocked(service):
    service.wait_for_puzzles()


def test_a_visitor_solves_takes_help_and_finds_the_rating_on_the_profile(page):
    page.goto("/puzzles?suits=2")
    solver = Solver(page)
    first, line = solver.id, solver.answer()
    assert_accessible(page)
    page.keyboard.press("n")
    page.reload()
    assert solver.id == first
    solver.play([line[0], "U", *line], by="keys")
    expect(solver.verdict).to_contain_text(re.compile(r"Perfect!.* rating is now 1\d+ \(.*\+"))
    expect(solver.button("Next puzzle")).to_be_focused()
    expect(page.locator("#about a")).to_have_attribute("href", re.compile(r"^/analysis\?position="))
    solver.go_on(lambda: page.keyboard.press("n"))

    line = solver.answer()
    page.keyboard.press("d")
    expect(solver.toast).to_have_text("A puzzle is solved without dealing.")
    solver.button("Nudge").click()
    solver.button("Cancel").click()
    solver.expect_record("1–0")
    solver.button("Nudge").click()
    solver.button("Take help").click()
    expect(solver.log).to_contain_text(f"from column {int(line[0][0]) + 1} to")
    solver.expect_record("1–1")
    solver.play(line)
    expect(solver.verdict).to_have_text("Solved at par.")
    assert_accessible(page)
    solver.go_on()

    page.clock.install()
    line = solver.answer()
    solver.button("Show the answer").click()
    expect(solver.verdict).to_contain_text("one of the shortest ways")
    moves = page.locator("[data-figure=moves]")
    until(lambda: page.clock.run_for(1100) or moves.inner_text() == str(len(line)))
    solver.button("Previous move").click()
    expect(moves).to_have_text(str(len(line) - 1))

    theme = next(each for each in ready_puzzles() if each.position.suits == 4).themes[0]
    solver.go_on(solver.button("4 suits").click)
    with page.expect_response(re.compile(f"next.suits=4&theme={theme}")) as themed:
        page.get_by_label("Practise an idea").select_option(theme)
    expect(solver.root).to_have_attribute("data-puzzle", themed.value.json()["id"])

    name = call(page, "GET", "/me")["username"]
    for path in ("/profile", f"/players/{name}"):
        page.goto(path)
        expect(page.locator("#puzzle-record")).to_contain_text("1–2")


def test_the_daily_is_solved_by_touch_and_its_answer_is_worth_nothing_to_another_login(new_page):
    page = new_page(**PHONE)
    page.goto("/puzzles/daily")
    solver = Solver(page)
    line = solver.answer()
    solver.play(line, by="tap")
    shared = re.compile(rf"solved in {len(line)} moves \(par {len(line)}\) ⭐ · .*/puzzles/daily/2")
    expect(page.locator("#share")).to_have_text(shared)
    expect(page.locator("#record dd").nth(2)).to_have_text("1")
    page.reload()
    expect(page.locator("#share")).to_have_text(shared)
    assert page.evaluate("document.querySelector('main').scrollWidth") <= 320

    page.context.clear_cookies()
    sign_up(page)
    page.goto("/puzzles/daily")
    solver.answer()
    solver.play(line, by="tap")
    expect(page.locator("#share")).to_contain_text("with help")
    solver.expect_record("0–0")


def test_a_games_puzzles_are_offered_until_none_is_left(page):
    sign_up(page)
    page.goto("/puzzles?from=games")
    expect(page.locator(".instead")).to_contain_text("hold no new puzzle")
    number, moves = careless_play()
    game = ended_game(page, moves, number=number)
    page.reload()
    solver = Solver(page)
    expect(page.locator("#about")).to_contain_text("It is not rated.")
    page.goto(f"/puzzles?game={game['id']}")
    for puzzle in call(page, "GET", f"/games/{game['id']}/puzzles")["puzzles"]:
        expect(solver.root).to_have_attribute("data-puzzle", puzzle["id"])
        solver.button("Next puzzle").click()
    expect(page.locator(".instead")).to_contain_text("That was the last puzzle")


def test_offline_the_stock_is_played_and_a_solve_is_sent_later(new_page, proxy):
    page = new_page(base_url=proxy.url, service_workers="allow")
    page.goto("/puzzles?suits=1")
    solver = Solver(page)
    line = solver.answer()
    until(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))
    proxy.down = True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    solver.play(line)
    expect(solver.verdict).to_contain_text("It will be saved")

    page.goto("/puzzles")
    expect(page.locator("#about")).to_contain_text("not rated")
    solver.go_on()
    solver.play(next(each.line for each in ready_puzzles() if each.id == solver.id))
    expect(solver.verdict).to_contain_text("Perfect!")
    proxy.down = False
    solver.go_on()
    expect(page.locator("#about")).to_contain_text("This puzzle is rated")
    solver.expect_record("1–0")


def test_a_card_turned_in_vain_ends_the_line_but_is_no_attempt(page, service):
    """The puzzle's goal is changed for one that its line does not reach."""
    each = next(
        each
        for each in ready_puzzles()
        if each.goal == "turn" and not judge(each.position, "run", each.line)
    )
    made = service.shell(
        f"""
from server.core.ratings import first_belief
from server.puzzles.models import Puzzle
fields = dict(position={each.position.to_json()}, goal="run", line={" ".join(each.line)!r})
print(Puzzle.objects.create(suits=2, date="2001-01-01", **fields, **first_belief()).id)
"""
    )
    page.goto(f"/puzzles/{made.strip()}")
    solver = Solver(page)
    expect(solver.root).to_be_visible()
    solver.play(each.line)
    expect(solver.verdict).to_contain_text("ends the line")
    expect(solver.button("Undo")).to_be_focused()
    page.keyboard.press("Enter")
    expect(solver.verdict).to_be_empty()
    expect(solver.button("Next puzzle")).to_have_count(0)


def test_asking_for_the_answer_does_not_lose_a_solve_that_is_waiting(new_page, proxy):
    page = new_page(base_url=proxy.url)
    sign_up(page)
    page.goto("/puzzles/daily")
    solver = Solver(page)
    line = solver.answer()
    proxy.down = True
    solver.play(line)
    expect(solver.verdict).to_contain_text("It will be saved")
    proxy.down = False
    solver.button("Show the answer").click()
    solver.expect_record("1–0")
