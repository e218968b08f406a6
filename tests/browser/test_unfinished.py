"""A game that was left is offered again, and one that is stuck has a way on."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import lines
from tests.browser.axe import assert_accessible
from tests.browser.players import sign_up
from tests.browser.table import Table, call, games_of
from tests.support.service import until

pytestmark = pytest.mark.browser


def test_a_deal_link_offers_the_game_that_it_took_off_the_table(page):
    table = Table(page).open()
    table.play("D")
    first = table.id
    table.open(2, 5)
    expect(table.notice).to_contain_text("You have an unfinished game: Deal #1, 1 suit, 1 move.")
    assert_accessible(page)
    table.button("Resume").click()
    table.expect_in_step(1)
    assert table.id == first
    expect(page.locator(".column:focus")).to_have_count(1)


def test_the_offer_goes_with_the_first_move_and_the_list_resumes_or_resigns(page):
    sign_up(page)
    for number in (2, 3):  # as on another device
        game = call(page, "POST", "/games", suits=1, number=number)["id"]
        call(page, "POST", f"/games/{game}/moves", after=0, moves=["D"] * number)
    table = Table(page).open()
    expect(table.notice).to_contain_text("Deal #3")
    table.play("D")
    expect(table.notice).to_be_empty()

    def row(name):
        table.button("Game options").click()
        table.button("Unfinished games").click()
        return page.get_by_role("listitem").filter(has_text=name)

    row("Deal #2").get_by_role("button", name="Resume").click()
    table.expect_in_step(2)
    table.play("U")
    row("Deal #1").get_by_role("button", name="Resign").click()
    assert_accessible(page)
    expected = [("resigned", ["D"]), ("playing", ["D"] * 3), ("playing", ["D", "D", "U"])]
    until(lambda: games_of(page) == expected)


def test_a_running_daily_is_offered_at_the_practice_table(page, sealed):
    table = Table(page).open(1, sealed)
    game = table.id
    page.goto("/")
    expect(table.notice).to_contain_text("Your clock is still running in a game: Daily, 1 suit")
    table.button("Resume").click()
    expect(table.root).to_have_attribute("data-game", game)


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("suits=3", "there are 1, 2 or 4 suits"),
        ("number=0", "from 1 to 2147483647"),
        ("suits=2&number=1e3", "a whole number"),
        ("number=<b>", "a whole number"),
        ("game=nothing", "names no game of yours"),
        ("game=../me", "names no game of yours"),
    ],
)
def test_a_bad_link_says_what_is_wrong_and_opens_nothing(page, query, reason):
    table = Table(page).open()
    table.play("D")
    page.goto(f"/?{query}")
    expect(page.locator(".waiting")).to_contain_text(reason)
    expect(table.root).to_have_count(0)
    page.get_by_role("link", name="Go to the table").click()
    table.ready().expect_in_step(1)


def test_a_dead_end_offers_undo_and_a_review(page):
    table = Table(page).open(4)
    table.skip(moves := lines.dead_end())
    expect(table.notice).to_contain_text("No move is left")
    ways = table.notice.get_by_role("button")
    expect(ways).to_have_text(["Undo", "End game", "Restart", "New"])
    ways.first.click()
    expect(table.notice).to_be_empty()
    expect(page.locator(".column:focus")).to_have_count(1)
    table.button("Redo").click()
    table.notice.get_by_role("button", name="End game").click()
    expect(page.get_by_role("main")).to_contain_text("Coach for")
    assert games_of(page) == [("resigned", [*moves, "U", moves[-1]])]


def test_with_too_few_cards_the_table_the_hint_and_the_refusal_all_point_to_undo(page):
    told = re.compile("Too few cards are left to fill all ten columns.*undo")
    table = Table(page).open(1, 297)
    table.skip(lines.TOO_FEW_CARDS.split())
    expect(table.notice).to_contain_text(told)
    page.locator(".stock").click()
    expect(table.toast).to_contain_text(told)
    with page.expect_response("**/hint") as answer:
        table.first_hint()
    assert told.match(answer.value.json()["reason"])
    table.notice.get_by_role("button", name="Undo").click()
    expect(table.notice).to_be_empty()


def test_can_i_still_win_leads_back_to_a_winnable_position(page):
    table, moves = Table(page).open(1, 297), lines.TOO_FEW_CARDS.split()
    table.skip(moves)
    for name in ("Game options", "Can I still win?", "Ask the solver"):
        table.button(name).click()
    answer = page.get_by_role("dialog")
    expect(answer).to_contain_text("proven lost")
    expect(answer).to_contain_text("looking at the hidden cards")
    undos = call(page, "GET", f"/games/{table.id}/outlook")["undos"]
    answer.get_by_role("button", name=f"Go back {undos} move").click()
    table.expect_in_step(len(moves) + undos)
    assert (table.game()["assisted"], table.game()["undo_count"]) == (True, undos)
    for name in ("Game options", "Can I still win?"):
        table.button(name).click()
    expect(answer).to_contain_text("Yes.")
    expect(answer.get_by_role("button", name="Go back")).to_have_count(0)
