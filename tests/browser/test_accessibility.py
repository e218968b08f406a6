"""The pages that need a daily or a review are checked where those are tested."""

import pytest
from playwright.sync_api import expect

from tests.browser import lines
from tests.browser.axe import assert_accessible
from tests.browser.players import ended_game, sign_up
from tests.browser.table import Table, call

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("width", [360, 1440])
def test_the_table_and_its_dialogs(new_page, width):
    page = new_page(viewport={"width": width, "height": 700})
    table = Table(page).open()
    assert_accessible(page)
    table.button("Game options").click()
    assert_accessible(page)
    table.skip(lines.winning_line())
    expect(page.get_by_role("dialog", name="You won!")).to_be_visible()
    assert_accessible(page)


def test_the_other_pages_on_a_phone(new_page):
    page = new_page(viewport={"width": 360, "height": 640})

    def check(path, loaded="h1"):
        page.goto(path)
        page.wait_for_selector(loaded)
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") == 360

    for path in ("/help", "/login", "/signup", "/profile", "/nowhere"):
        check(path)
    sign_up(page)
    ended_game(page, lines.winning_line())
    call(page, "POST", "/me/tokens", name="laptop")
    for path in ("/profile", "/account"):
        check(path, "tbody")


def test_the_check_can_fail(page):
    page.goto("/help")
    page.evaluate("document.querySelector('main').append(document.createElement('input'))")
    with pytest.raises(AssertionError, match="label"):
        assert_accessible(page)
