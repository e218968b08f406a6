"""Replays, par and game review."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import lines
from tests.browser.axe import assert_accessible
from tests.browser.players import ended_game, sign_up
from tests.browser.table import Table, call

pytestmark = pytest.mark.browser


def view_after(moves, suits=1):
    return lines.after(moves, suits).view().to_json()["columns"]


def test_a_visitor_steps_scrubs_and_plays_a_replay_and_watches_par(new_page):
    player, page = new_page(), new_page()
    sign_up(player)
    line = ["D", "U", *lines.winning_line()]
    game = ended_game(player, line)["id"]
    page.goto(f"/games/{game}/replay")
    table = Table(page)
    table.button("Next move").click()
    assert table.faces() == view_after("D")
    for move in (len(line) - 3, 40):
        page.get_by_role("slider").fill(str(move))
        assert table.faces() == view_after(line[:move])
    for name in ("Last move", "Previous move", "Previous move", "Play"):
        table.button(name).click()
    table.expect_moves(f"{len(line)}/{len(line)}")
    expect(table.button("Play")).to_be_visible()

    table.button("Watch par").click()
    table.button("Last move").click()
    par = call(page, "GET", f"/games/{game}/par")["par"]
    table.expect_moves(f"{par}/{par}")
    expect(page.locator(".runs")).to_contain_text("8/8")

    page.goto(f"/games/{game}/replay?move=12")
    table.expect_moves(f"12/{len(line)}")
    table.button("Open on the analysis board").click()
    table.expect_moves(f"10/{len(line) - 2}")
    table.button("Next move").click()
    assert table.faces() == view_after(line[:13])


def test_a_review_marks_the_last_winnable_move_and_leads_on_from_it(page):
    sign_up(page)
    moves = lines.dead_end()
    game = ended_game(page, moves, suits=4)["id"]
    page.goto(f"/games/{game}/replay")
    table = Table(page)
    table.button("Review this game").click()
    expect(page.get_by_role("main")).to_contain_text(re.compile(r"proven lost at move \d+"))
    last = call(page, "GET", f"/games/{game}/review")["last_winnable"]
    expect(page.locator(".strip > span").first).to_have_class("verdict-winnable")
    expect(page.locator(".strip .verdict-lost")).to_be_visible()
    expect(page.locator(".last-winnable")).to_be_visible()
    assert_accessible(page)

    table.button("Watch the winning line").click()
    table.button("Last move").click()
    expect(page.locator(".runs")).to_contain_text("8/8")
    page.reload()
    table.button(f"Go to move {last}").click()
    expect(page.locator(".here")).to_have_text(f"Move {last}: winnable.")
    table.button(f"Play on from move {last}").click()
    table.ready().expect_in_step(last)
    assert table.faces() == view_after(moves[:last], suits=4)
    expect(page.get_by_text("Paused")).to_be_hidden()
