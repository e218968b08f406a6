"""Taking back a deal in a daily, from the table to the leaderboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.players import sign_up
from tests.browser.table import Table
from tests.support.games import winning_line

pytestmark = pytest.mark.browser


def test_the_table_asks_once_and_the_board_says_why(page, sealed):
    name = sign_up(page)
    table, question = Table(page).open(1, sealed), page.get_by_role("dialog")
    table.play("D")
    table.expect_in_step(1)
    page.keyboard.press("u")
    expect(question).to_contain_text("would rank after every win that did not look ahead")
    assert_accessible(page)
    page.keyboard.press("Escape")
    table.expect_in_step(1)
    assert not table.game()["looked_ahead"]
    table.button("Undo").click()
    question.get_by_role("button", name="Take it back").click()
    table.expect_in_step(2)
    page.reload()
    table.ready().play("DU")
    table.expect_in_step(4)
    table.skip(winning_line(1, sealed))
    expect(question).to_contain_text("You took back a deal")
    page.get_by_role("link", name="See the leaderboard").click()
    row = page.locator("#leaderboard tr", has_text=name)
    expect(row).to_contain_text("Looked ahead")
