"""Plays a game, a race and a round, and visits every other page, in whatever language.

Each part is a generator that stops, with a name, wherever there is something new to look at. It
finds controls by their place and not by their words.
"""

import json
import re
from urllib.parse import quote

from playwright.sync_api import expect

import spider
from tests.browser import lines
from tests.browser.dailies import play_daily, solution
from tests.browser.players import sign_up
from tests.browser.puzzles import Solver
from tests.browser.races import give_up
from tests.browser.table import Table, call
from tests.support.games import lists_of
from tests.support.service import until


def visit(page, path, shown="h1"):
    page.goto(path)
    page.locator(shown).first.wait_for(state="attached")
    page.wait_for_load_state("networkidle")
    return path


def tool(page, name):
    page.locator(f".tool-{name}").click()


def agree(page):
    page.locator("dialog .primary").click()


def win_sealed(service, page):
    table = Table(page).ready()
    code = f"from server.games.models import Game; d = Game.objects.get(id={table.id!r}).deal"
    secret, *line = service.shell(f"{code}; print(d.secret, d.solution)").split()
    game = table.game()
    for moves in lists_of(spider.deal(1, secret), line):
        game = call(
            page, "POST", f"/games/{game['id']}/moves", after=game["move_count"], moves=moves
        )


def as_a_visitor(page):
    for path in (
        "/help",
        "/login",
        "/signup",
        "/reset",
        "/recover",
        "/confirm-email",
        "/clubs",
        "/tournaments/new",
        "/nowhere",
    ):
        yield visit(page, path)
    yield visit(page, "/learn", "#lessons a")
    yield visit(page, "/learn?lesson=in-suit", ".learning")
    page.keyboard.press("d")
    yield "a lesson's answer"
    yield visit(page, "/rules")
    yield visit(page, "/privacy")
    yield visit(page, "/", ".notice p")
    page.locator("#menu-button").click()
    yield "menu"
    page.keyboard.press("Escape")
    for name in ("new", "options"):
        tool(page, name)
        yield name
        page.keyboard.press("Escape")


def a_game(page):
    table, line = Table(page).open(), lines.winning_line()
    page.keyboard.press("u")
    tool(page, "hint")
    yield "first hint"
    agree(page)
    page.locator(".hinted").first.wait_for()
    yield "hint"
    table.play(line[:2], "keys")
    table.expect_in_step(2)
    tool(page, "pause")
    yield "paused"
    tool(page, "pause")
    game = table.id
    table.skip(line[2:-1])
    table.play(line[-1:], "keys")
    page.locator("dialog.result").wait_for()
    yield "result"
    yield visit(page, f"/games/{game}/replay", ".replay .card")
    yield visit(page, f"/challenges/new?game={game}")
    Table(page).open(4).skip(lines.dead_end())
    page.locator(".dead-end p").wait_for()
    yield "dead end"
    Table(page).open(2, 7).skip("DDDD")
    tool(page, "end")
    agree(page)
    page.locator(".lesson").first.wait_for()
    yield "coach"
    page.locator(".lesson .primary").first.click()
    page.locator(".task").wait_for()
    yield "exercise"


def a_puzzle(service, page):
    service.wait_for_puzzles()
    yield visit(page, "/puzzles", ".puzzle")
    yield visit(page, "/puzzles/daily", ".puzzle")
    solver = Solver(page)
    solver.play(solver.answer(), "keys")
    page.locator("#share").wait_for()
    yield "solved puzzle"


def an_analysis(page):
    yield visit(page, "/analysis", ".editor")
    page.locator(".editor > .row > button").first.click()
    page.locator("textarea.typed").wait_for()
    yield "pasting"
    view = quote(json.dumps(spider.deal(2, 7).view().to_json()))
    yield visit(page, f"/analysis?position={view}", ".stock")
    expect(page.locator("[data-figure=chance]")).to_contain_text(re.compile(r"\d"))
    page.locator(".stock").click()
    page.locator("dialog.naming").wait_for()
    yield "naming cards"
    page.keyboard.press("Escape")


def a_daily(service, page):
    lists = solution(service, 1)
    yield visit(page, "/daily?suits=1", "#attempt button")
    play_daily(page, 1, lists)
    yield visit(page, "/daily/today/1", "#leaderboard tbody tr")
    yield visit(page, "/daily/archive")


def a_race(service, page, rival, rivals_name):
    made = call(rival, "POST", "/challenges", mode="race", suits=1, opponent=name_of(page))
    path = f"/challenges/{made['id']}"
    yield visit(page, "/race", "#notices li")
    call(page, "POST", f"{path}/join")
    call(rival, "POST", f"{path}/play")
    yield visit(page, path, ".roster li")
    call(page, "POST", f"{path}/play")
    until(lambda: "position" in call(rival, "POST", f"{path}/play"))
    Table(page).ready()
    yield "race table"
    give_up(rival, call(rival, "POST", f"{path}/play"), ["D"])
    win_sealed(service, page)
    page.locator(".banner").wait_for()
    yield "race result"
    yield visit(page, f"{path}/watch")
    yield visit(page, f"/players/{name_of(page)}/versus/{rivals_name}")


def a_round(service, page, rival):
    club = call(page, "POST", "/clubs", name="Πέμπτη")
    yield visit(page, f"/clubs/{club['id']}")
    yield visit(page, "/tournaments/new")
    terms = {"name": "Κύπελλο", "mode": "race", "suits": 1, "rounds": 1, "listed": True}
    path = f"/tournaments/{call(page, 'POST', '/tournaments', **terms)['id']}"
    for each in (page, rival):
        call(each, "POST", f"{path}/join")
    yield visit(page, "/listings", "#listed a")
    yield visit(page, f"{path}/terms", "#terms button.primary:enabled")
    yield visit(page, path, ".banner")
    call(page, "POST", f"{path}/start")
    yield visit(page, "/help", ".call")
    page.goto(path)
    Table(page).ready()
    yield "round table"
    page.locator(".table-actions button").click()
    page.locator("dialog .danger").wait_for()
    yield "controls at the table"
    page.keyboard.press("Escape")
    give_up(rival, call(rival, "POST", f"{path}/play"), ["D"])
    win_sealed(service, page)
    page.locator(".podium").wait_for()
    yield "podium"
    yield visit(page, f"{path}/watch")


def name_of(page):
    return call(page, "GET", "/me")["username"]


def tour(service, page, rival):
    service.wait_for_daily(1)
    yield from as_a_visitor(page)
    name, rivals_name = sign_up(page), sign_up(rival)
    yield from a_game(page)
    yield from a_puzzle(service, page)
    yield from an_analysis(page)
    yield from a_daily(service, page)
    yield from a_race(service, page, rival, rivals_name)
    yield from a_round(service, page, rival)
    for path in ("/race", "/ladder", "/clubs", "/profile", "/account", f"/players/{name}"):
        yield visit(page, path)
