"""The analysis board, from setting a position up to playing it."""

import json
import re
from dataclasses import replace
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import spider
from spider import files
from spider.cards import deck
from tests.browser import lines
from tests.browser.axe import assert_accessible
from tests.browser.players import sign_up
from tests.browser.races import assert_fits
from tests.browser.table import PHONE, Table, call

pytestmark = pytest.mark.browser


def link_to(position):
    return f"/analysis?position={quote(json.dumps(position.to_json()))}"


def tap_cards(page, *cards):
    for card in cards:
        page.locator(f"button[data-left][data-chip='{card}']").tap()


def kept_text(table):
    table.button("Keep as text").click()
    text = table.page.get_by_label("The position as text").input_value()
    table.button("Close").click()
    return files.parse_positions(text, allow_hidden=True)[0]


def test_a_table_is_tapped_in_and_follows_a_game_on_another_screen(new_page):
    page, game = new_page(**PHONE), spider.Game(spider.deal(2, 7))
    table, faults = Table(page), page.locator(".faults")
    page.goto("/analysis")
    table.button("2 suits").tap()
    for column, cards in enumerate(game.position.columns, 1):
        table.button(f"Add a card to column {column}").tap()
        tap_cards(page, cards[-1])
    expect(faults).to_have_text("This position is ready.")
    tap_cards(page, *["KS"] * 5)
    page.reload()
    table.button("Analyse").tap()
    expect(faults).to_contain_text("so many of these cards: king of spades.")
    expect(faults).to_contain_text("There are 5 cards too many.")
    assert_accessible(page)
    assert_fits(page)
    table.button("Add a card to column 10").tap()
    for _ in range(5):
        table.button("Remove a card").tap()
    table.button("Analyse").tap()
    expect(page.locator("[data-figure=chance]")).to_contain_text("%")
    expect(page.get_by_role("main")).to_contain_text("94 cards are unknown")
    assert table.faces() == game.position.view().to_json()["columns"]

    table.button("Hint").tap()
    expect(page.locator(".column.hinted")).to_have_count(1)
    move = spider.legal_moves(game.position)[0]
    table.play([str(move)], "tap")
    table.button("Close").tap()
    table.expect_moves("0/0")
    table.play([str(move)], "tap")
    expect(page.get_by_role("dialog")).to_contain_text(f"column {move.source + 1}.")
    assert_accessible(page)
    game.play(move)
    turned = game.position.columns[move.source][-1]
    tap_cards(page, "2H" if turned == "AH" else "AH")
    table.button("Correct what turned up").tap()
    tap_cards(page, turned)
    expect(page.get_by_role("dialog")).to_have_count(0)
    table.play("D", "tap")
    dealt = game.position.stock[:10]
    tap_cards(page, *dealt[:5])
    page.keyboard.type("".join(dealt[5:]).lower())
    game.play("D")
    expect(page).to_have_url(re.compile("stock=x{40}&"))
    page.reload()
    table.expect_moves("2/2")
    assert table.faces() == game.position.view().to_json()["columns"]
    assert kept_text(table) == game.position.view()
    assert_accessible(page)
    assert_fits(page)

    friend = Table(new_page())
    friend.page.goto(page.url)
    friend.expect_moves("0/0")
    assert friend.faces() == table.faces()
    table.button("First move").tap()
    assert kept_text(table).stock[:10] == dealt
    friend.button("Play as practice").click()
    friend.button("Play").click()
    assert friend.ready().game()["position"] == game.position.view().to_json()


def test_pasted_text_is_asked_about_and_a_fault_loses_nothing(page):
    cards, table = deck(4), Table(page)
    page.goto("/analysis?position=%7B%22columns%22")
    area = page.get_by_label("The position as text")
    expect(page.get_by_role("alert")).to_contain_text("broken JSON")
    expect(area).to_have_value('{"columns"')
    area.fill(" ".join(cards))
    table.button("Read it").click()
    table.button("The last one listed").click()
    expect(table.button("Column by column")).to_be_visible()
    assert_accessible(page)
    table.button("Row by row, across the table").click()
    table.expect_moves("0/0")
    choices = files.Choices(files.Lines.ROWS, files.StockOrder.END)
    [pasted] = files.parse_positions(" ".join(cards), choices=choices)
    assert kept_text(table) == pasted

    table.button("Edit the position").click()
    table.button("Add a card to column 1").focus()
    for key in ("ArrowDown", "Delete", "ArrowUp", "Backspace", "ArrowUp", "Delete"):
        page.keyboard.press(key)
    expect(page.locator(".faults")).to_contain_text("need a face-up card: 1.")
    page.keyboard.type("".join(pasted.columns[0][-2:]))
    table.button("Analyse").click()
    edited = replace(pasted, down=(4, *pasted.down[1:]), stock=("??", *pasted.stock[1:]))
    assert kept_text(table) == edited


def test_a_winning_line_is_followed_and_its_position_is_played_as_practice(page):
    sign_up(page)
    line = lines.winning_line()
    position, table = lines.after(line[:-6]).position, Table(page)
    records = call(page, "GET", "/me/stats")
    page.goto(link_to(position))
    table.button("Follow the winning line").click()
    table.button("Last move").click()
    expect(page.locator(".runs")).to_contain_text("8/8")
    table.button("First move").click()
    table.button("Play as practice").click()
    table.ready().play(line[-6:-3])
    expect(table.root).to_contain_text("Set-up position")
    page.reload()
    table.ready().expect_in_step(3)
    table.play(line[-3:])
    expect(page.get_by_role("dialog")).to_contain_text("You won!")
    expect(page.get_by_role("dialog")).not_to_contain_text(re.compile("Challenge|contest"))
    table.button("Play it again").click()
    table.expect_moves(0)
    table.play(line[-6:-5])
    table.expect_in_step(1)
    assert call(page, "GET", "/me/stats") == records


@pytest.mark.usefixtures("sealed")
def test_a_player_with_a_ranked_game_is_told_why_and_led_to_it(page):
    sign_up(page)
    game = call(page, "POST", "/daily/today/1/play")
    page.goto(link_to(spider.deal(1, 1).view()))
    expect(page.get_by_role("alert")).to_contain_text("You have a ranked game under way")
    way = page.get_by_role("link", name="Go to that game")
    expect(way).to_have_attribute("href", game["contest"]["url"])
    call(page, "POST", f"/games/{game['id']}/resign")
    Table(page).button("Ask again").click()
    expect(page.locator("[data-figure=chance]")).to_contain_text("%")


def test_correcting_a_card_keeps_the_later_moves(page):
    def name(card):
        page.locator(f"dialog button[data-left][data-chip='{card}']").click()
        expect(page.get_by_role("dialog")).to_have_count(0)

    game, table, turned = spider.Game(spider.deal(2, 7)), Table(page), []
    page.goto(link_to(game.position.view()))
    table.expect_moves("0/0")
    for _ in range(2):
        game.play(move := game.legal_moves()[0])
        table.play([str(move)])
        turned.append(game.position.columns[move.source][-1])
        name(turned[-1])
    table.button("Previous move").click()
    table.button("Correct what turned up").click()
    name(turned[0])
    table.button("Next move").click()
    table.expect_moves("2/2")
