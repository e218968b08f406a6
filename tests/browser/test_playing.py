"""Moving cards by mouse, finger and keyboard."""

import re

import pytest
from playwright.sync_api import expect

import spider
from tests.browser import lines
from tests.browser.table import PHONE, Table

pytestmark = pytest.mark.browser


@pytest.mark.parametrize(("by", "device"), [("drag", {}), ("tap", PHONE), ("keys", {})])
def test_a_whole_game_is_won(new_page, by, device):
    table, line = Table(new_page(**device)).open(), lines.winning_line()
    table.play(line, by)
    result = table.page.get_by_role("dialog", name="You won!")
    expect(result).to_contain_text(re.compile(rf"Par \d+, you took {len(line)}\."))
    expect(table.page.locator(".runs")).to_contain_text("8/8")
    assert (table.game()["status"], table.game()["move_count"]) == ("won", len(line))
    game = table.id
    expect(result.get_by_role("button", name="Ask the coach")).to_be_visible()
    result.get_by_role("button", name="Challenge a friend").click()
    table.page.wait_for_url(f"**/challenges/new?game={game}")


def test_a_finger_drags(new_page):
    table = Table(new_page(**PHONE)).open()
    move = spider.parse_move(lines.winning_line()[0])
    touches = table.page.context.new_cdp_session(table.page)
    start, end = ({"x": x, "y": y} for x, y in map(table.point, (move.source, move.target)))
    for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    table.expect_in_step(1)


def test_picking_up_outlines_the_legal_columns_and_escape_lets_go(page):
    table = Table(page).open()
    source = spider.parse_move(lines.winning_line()[0]).source
    legal = [m.target for m in lines.after([]).legal_moves()[:-1] if m.source == source]
    page.mouse.click(*table.point(source))
    outlines = "all => all.map(column => getComputedStyle(column, '::after').outlineStyle)"
    styles = page.locator(".column").evaluate_all(outlines)
    assert [column for column, style in enumerate(styles) if style == "dashed"] == legal
    page.keyboard.press("Escape")
    expect(page.locator(".held, .target")).to_have_count(0)


def test_a_double_click_prefers_the_own_suit(page):
    def choices(position, source):
        shifts = [m for m in spider.legal_moves(position)[:-1] if m.source == source]
        return [(position.columns[m.target][-1][1], m.target) for m in shifts]

    number, source, target = next(
        (number, source, found[1][1])
        for number in range(1, 100)
        for source in range(10)
        if len(found := choices(position := spider.deal(2, number), source)) == 2
        and found[0][0] != found[1][0] == position.columns[source][-1][1]
    )
    table = Table(page).open(2, number)
    page.mouse.dblclick(*table.point(source))
    table.expect_in_step(1)
    expected = lines.after([f"{source}-{target}"], 2, number)
    assert table.faces() == expected.view().to_json()["columns"]


def test_undo_and_redo_by_key_and_button(page):
    table, line = Table(page).open(), lines.winning_line()
    table.play(line[:2])
    table.expect_in_step(2)
    played = table.faces()
    page.keyboard.press("Control+z")
    table.button("Undo").click()
    expect(table.button("Undo")).to_be_disabled()
    page.keyboard.press("Meta+y")
    table.button("Redo").click()
    expect(table.button("Redo")).to_be_disabled()
    table.expect_in_step(6)
    assert table.faces() == played


def test_a_screen_reader_hears_moves_cards_and_refusals_but_not_the_clock(page):
    table = Table(page).open()
    move = spider.parse_move(lines.winning_line()[0])
    for column in (move.source, move.target):
        page.keyboard.press(str((column + 1) % 10))
    expect(table.log).to_contain_text(f"of spades to column {move.target + 1}.")
    expect(table.log).to_contain_text(f"Column {move.source + 1} shows")
    legal = {str(move)[:3] for move in lines.after([move]).legal_moves()}
    target = next(column for column in range(1, 10) if f"0-{column}" not in legal)
    page.keyboard.type(f"1{(target + 1) % 10}")
    expect(page.get_by_role("status").filter(has_text="one rank higher")).to_be_visible()
    spoken = "[aria-live], [role=status], [role=log], [role=alert]"
    assert not page.locator("[data-figure=clock]").evaluate(f"at => at.closest('{spoken}')")


def test_the_stock_says_why_it_will_not_deal(page):
    table = Table(page).open()
    moves = lines.until(lambda game: game.position.stock and not all(game.position.columns))
    table.skip(moves)
    page.locator(".stock").click()
    expect(table.toast).to_contain_text("Fill every empty column")
    expect(page.locator(".column.alert")).to_have_attribute("aria-label", re.compile("empty"))
    table.expect_in_step(len(moves))


def test_a_hint_is_marked_and_explained(page):
    table = Table(page).open()
    table.play("D")
    table.button("Hint").click()
    expect(page.get_by_role("dialog")).to_contain_text("marks this game as assisted")
    table.button("Cancel").click()
    assert not table.game()["assisted"]
    with page.expect_response("**/hint") as answer:
        table.first_hint()
    hint = answer.value.json()
    move = spider.parse_move(hint["moves"][0])
    expect(table.toast).to_have_text(hint["reason"])
    expect(page.locator(".card.hinted")).to_have_count(move.count)
    expect(page.locator(".column").nth(move.target)).to_contain_class("hinted")
    table.play(hint["moves"])
    expect(page.locator(".hinted")).to_have_count(0)


def test_a_longer_hint_leads_on_move_by_move(page):
    table = Table(page).open(2)
    for asked in range(100):
        with page.expect_response("**/hint") as answer:
            page.keyboard.press("h") if asked else table.first_hint()
        line = [spider.parse_move(move) for move in answer.value.json()["moves"]]
        if len(line) > 1 and spider.DEAL not in line:
            break
        table.play(line)
    assert len(line) > 1
    for move in line:
        expect(page.locator(".column").nth(move.target)).to_contain_class("hinted")
        table.play([move])
    expect(page.locator(".hinted")).to_have_count(0)


def test_auto_finish_lights_up_when_certain_and_wins(new_page):
    table = Table(new_page(reduced_motion="no-preference")).open()
    moves = lines.until(lambda game: game.can_finish)
    table.skip(moves[:-1])
    expect(table.button("Auto-finish")).to_be_disabled()
    table.play(moves[-1:])
    table.button("Auto-finish").click()
    expect(table.page.get_by_role("dialog", name="You won!")).to_be_visible()
    expect(table.root).to_have_attribute("data-pending", "0")
    assert table.game()["status"] == "won"


@pytest.mark.parametrize(("motion", "animated"), [("reduce", False), ("no-preference", True)])
def test_a_deal_shows_in_the_same_frame_and_honours_reduced_motion(new_page, motion, animated):
    table = Table(new_page(reduced_motion=motion)).open()
    seen = table.page.evaluate("""() => {
        for (const animation of document.getAnimations()) animation.finish();
        document.querySelector(".stock").click();
        const flying = document.getAnimations().filter((each) => !each.transitionProperty);
        return [document.querySelectorAll(".card:not(.piled)").length, flying.length > 0];
    }""")
    assert seen == [64, animated]


def test_keys_belong_to_an_open_menu_or_dialog(new_page):
    table = Table(new_page(**PHONE)).open()
    for name, opened in (("Menu", "#site-menu"), ("Game options", "dialog")):
        table.button(name).click()
        table.page.keyboard.press("d")
        table.page.keyboard.press("Escape")
        expect(table.page.locator(opened)).to_be_hidden()
    table.expect_in_step(0)
