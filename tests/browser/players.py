"""Accounts for browser tests."""

import secrets

from tests.browser.table import call
from tests.support.api import PASSWORD


def new_name():
    return f"p{secrets.token_hex(4)}"


def sign_up(page):
    """Logs the page's browser in as a new player, and returns their name."""
    name = new_name()
    page.request.get("/help")
    call(page, "POST", "/accounts", username=name, password=PASSWORD, session=True)
    return name


def fill_in(page, name, password, button):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name=button).click()


def create_account(page, name):
    fill_in(page, name, PASSWORD, "Create account")
    return leave_the_code(page)


def leave_the_code(page):
    """Goes on from the page that shows a new recovery code, and returns the code."""
    code = page.locator("#recovery-code").inner_text()
    page.get_by_role("button", name="I have saved it").click()
    return code


def ended_game(page, moves, suits=1, number=1):
    """A practice game that the page's player won with `moves`, or resigned after them."""
    game = call(page, "POST", "/games", suits=suits, number=number)["id"]
    call(page, "POST", f"/games/{game}/moves", after=0, moves=list(moves))
    return call(page, "POST", f"/games/{game}/resign")
