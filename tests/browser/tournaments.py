"""What the tests of tournaments do on their pages."""

from playwright.sync_api import expect

import spider
from tests.browser.players import sign_up
from tests.browser.races import resign
from tests.browser.table import Table, call
from tests.support.games import lists_of


def organise(page, **terms):
    sign_up(page)
    terms = {"name": "Cup", "mode": "race", "suits": 1, "rounds": 2} | terms
    return f"/tournaments/{call(page, 'POST', '/tournaments', **terms)['id']}"


def expect_banner(page, text):
    expect(page.locator(".banner")).to_contain_text(text)


def rows(page):
    cells = page.get_by_role("group", name="Points").locator("tbody tr")
    return [text.split() for text in cells.all_inner_texts()]


def win(service, page):
    """All but the last move are sent through the API."""
    table = Table(page).ready()
    code = f"from server.games.models import Game; d = Game.objects.get(id={table.id!r}).deal"
    secret, *line = service.shell(f"{code}; print(d.secret, d.solution)").split()
    game = table.game()
    for moves in lists_of(spider.deal(1, secret), line[:-1]):
        game = call(page, "POST", f"/games/{table.id}/moves", after=game["move_count"], moves=moves)
    table.expect_moves(len(line) - 1)
    table.play(line[-1:], by="tap")


def deal_and_resign(page, moves=1):
    table = Table(page).ready()
    table.play(["D"], by="tap")
    table.expect_in_step(moves)
    resign(page)
