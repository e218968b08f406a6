"""Small screens, hurried fingers, other alphabets and screen readers."""

import pytest
from playwright.sync_api import expect

import spider
from tests.browser import lines
from tests.browser.axe import assert_accessible
from tests.browser.players import create_account
from tests.browser.table import PHONE, Table

pytestmark = pytest.mark.browser

HEIGHTS = "all => all.map((each) => each.getBoundingClientRect().height)"


def twice(page, point, kind):
    """A double tap. Its times are given, so that a busy machine cannot make it two slow ones."""
    browser, (x, y) = page.context.new_cdp_session(page), point
    now = page.evaluate("Date.now() / 1000")
    for count in (1, 2):
        at = {"timestamp": now + 0.15 * count}
        if kind == "finger":
            for step, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                browser.send("Input.dispatchTouchEvent", {"type": step, "touchPoints": points} | at)
        else:
            for step in ("mousePressed", "mouseReleased"):
                event = {"type": step, "x": x, "y": y, "button": "left", "clickCount": count}
                browser.send("Input.dispatchMouseEvent", event | at)


@pytest.mark.parametrize("control", [".stock", ".thumb-deal"])
@pytest.mark.parametrize("kind", ["finger", "mouse"])
def test_a_double_tap_deals_once(new_page, control, kind):
    table = Table(new_page(**PHONE)).open()
    box = table.page.locator(control).bounding_box()
    twice(table.page, (box["x"] + 20, box["y"] + 20), kind)
    table.play("U")
    table.expect_in_step(2)
    expect(table.page.locator(".stock b")).to_have_text("50")


def test_with_single_taps_a_double_click_leaves_the_card_that_it_turns_up(page):
    def sources(position):
        return {move.source for move in spider.legal_moves(position)[:-1]}

    number, source = next(
        (number, move.source)
        for number in range(1, 100)
        for move in spider.legal_moves(spider.deal(1, number))[:-1]
        if move.source in sources(spider.play(spider.deal(1, number), move)[0])
    )
    table = Table(page).open(1, number)
    table.button("Game options").click()
    page.get_by_label("Move with a single tap").check()
    page.keyboard.press("Escape")
    twice(page, table.point(source), "mouse")
    table.expect_in_step(1)
    page.wait_for_timeout(1000)
    page.mouse.click(*table.point(source))
    table.expect_in_step(2)


def test_new_says_what_it_costs_before_it_resigns_even_one_move(new_page):
    table = Table(new_page(**PHONE)).open()
    table.play("D")
    table.button("New").tap()
    expect(table.page.get_by_role("dialog")).to_contain_text("one that you did not win")
    assert_accessible(table.page)
    table.button("Close").tap()
    table.expect_in_step(1)
    assert table.game()["status"] == "playing"


@pytest.mark.parametrize(
    ("letters", "places"),
    [("вгкян", "DURZY"), ("δθρζυ", "DURZY"), ("กีพผั", "DURZY"), ("durzy", "HFOZT")],
    ids=["Russian", "Greek", "Thai", "Dvorak"],
)
def test_shortcuts_work_on_every_layout(page, letters, places):
    table, browser = Table(page).open(), page.context.new_cdp_session(page)
    for count, (key, place) in enumerate(zip(letters, places, strict=True), 1):
        event = {"key": key, "code": f"Key{place}", "modifiers": 2 if count > 3 else 0}  # 2 is Ctrl
        browser.send("Input.dispatchKeyEvent", {"type": "keyDown"} | event)
        table.expect_moves(count)
    table.expect_in_step(5)
    assert table.game()["undo_count"] == 2


@pytest.mark.parametrize("name", ["मकड़ी", "ผู้เล่น", "சிலந்தி", "মাকড়সা"])
def test_a_name_in_any_script_signs_up(page, name):
    page.goto("/signup?next=/profile")
    create_account(page, name)
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


def test_controls_that_are_off_say_why(page):
    table = Table(page).open()
    for name, reason in {"Redo": "no move to redo", "Auto-finish": "every card is face up"}.items():
        expect(table.button(name)).to_be_disabled()
        table.button(name).click(force=True)
        expect(table.toast).to_contain_text(reason)
    for key, reason in {"r": "no move to redo", "f": "every card is face up"}.items():
        page.keyboard.press(key)
        expect(table.toast).to_contain_text(reason)


def test_resume_and_new_keep_the_focus_on_the_table_and_a_new_game_is_announced(page):
    table, focused = Table(page).open(), page.locator(".column:focus")
    table.button("Pause").press("Enter")
    expect(table.button("Resume")).to_be_focused()
    page.keyboard.press("Enter")
    expect(focused).to_have_count(1)
    table.button("New").press("Enter")
    expect(table.button("1 suit")).to_be_focused()
    page.keyboard.press("Enter")
    expect(table.log).to_contain_text("New game: Deal #")
    expect(focused).to_have_count(1)


@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360)])
def test_thirty_cards_fit_a_phone_and_spread_out_to_be_read(new_page, width, height):
    page = new_page(**PHONE | {"viewport": {"width": width, "height": height}})
    number, moves = lines.long_column(30)
    table = Table(page).open(1, number)
    expect(page.locator(".zoom:visible")).to_have_count(0)
    table.skip(moves)
    cards = table.columns()[0]["cards"]
    area = page.locator(".columns").bounding_box()
    assert len(cards) >= 30
    assert cards[-1]["top"] + cards[-1]["height"] <= area["y"] + area["height"] + 1 <= height
    for thumb in page.locator(".thumb").all():
        box = thumb.bounding_box()
        assert box["y"] > height * 0.7
        assert min(box["width"], box["height"]) >= 44
    assert page.evaluate("document.documentElement.scrollWidth") == width
    expect(page.locator("html")).to_have_css("touch-action", "manipulation")

    table.button("Spread out column 1").tap()
    spread = page.locator(".spread .card")
    faces = spread.evaluate_all("all => all.map((card) => card.dataset.card)")
    assert faces == [card["face"] for card in cards if card["face"] != "??"]
    assert min(spread.locator(".index").evaluate_all(HEIGHTS)) >= 20
    assert_accessible(page)
    spread.last.tap()
    expect(page.locator(".card.held")).to_have_count(1)
