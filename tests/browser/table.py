"""Plays the table as a person does, and reads it as they see it."""

import re
import time

from playwright.sync_api import expect

import spider
from tests.support.service import until

#: Each column's cards from the top of the screen down, by where they come to rest.
READ_COLUMNS = """() => {
  const origin = document.querySelector(".cards").getBoundingClientRect();
  const cards = [...document.querySelectorAll(".cards .card:not(.piled)")].map((card) => {
    const [x, y = 0] = card.style.translate.split(" ").map(parseFloat);
    const face = card.dataset.card ?? "??";
    return { face, left: origin.x + x, top: origin.y + y, height: card.offsetHeight };
  });
  return [...document.querySelectorAll(".column")].map((column) => {
    const { left, top, width } = column.getBoundingClientRect();
    const mine = cards.filter((card) => Math.abs(card.left - left) < 2);
    return { x: left + width / 2, top, cards: mine.sort((a, b) => a.top - b.top) };
  });
}"""

#: Two taps on Deal count as one unless they are further apart than this.
DOUBLE_TAP_SECONDS = 0.5
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def call(page, method, path, **body):
    """Calls the API as the page's player."""
    token = next((c["value"] for c in page.context.cookies() if c["name"] == "csrftoken"), "")
    answer = page.request.fetch(
        f"/api/v1{path}", method=method, data=body or None, headers={"X-CSRFToken": token}
    )
    assert answer.ok, answer.text()
    return answer.json() if answer.body() else None


class Table:
    def __init__(self, page):
        self.page = page
        self.root = page.locator(".game")
        self.toast = page.locator("#toast")
        self.log = page.get_by_role("log")
        self.notice = page.locator(".notice")
        self._dealt_at = 0

    def open(self, suits=1, number=1):
        """A practice deal by its number, or today's daily by its secret."""
        if isinstance(number, str):
            self.page.goto(f"/daily?suits={suits}")
            self.page.get_by_role("button", name=re.compile("^(Start|Resume)$")).click()
        else:
            self.page.goto(f"/?suits={suits}&number={number}")
        return self.ready()

    def ready(self, connection="live"):
        expect(self.root).to_have_attribute("data-connection", connection)
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    @property
    def id(self):
        """Waits until the server has the game."""
        expect(self.root).to_have_attribute("data-game", re.compile("."))
        return self.root.get_attribute("data-game")

    def game(self):
        """As the server has it."""
        return call(self.page, "GET", f"/games/{self.id}")

    def columns(self):
        return self.page.evaluate(READ_COLUMNS)

    def faces(self):
        return [[card["face"] for card in column["cards"]] for column in self.columns()]

    def expect_moves(self, count):
        expect(self.page.locator("[data-figure=moves]")).to_have_text(str(count))

    def expect_in_step(self, move_count):
        """Every move has reached the server once, and the screen shows the server's game."""
        self.expect_moves(move_count)
        expect(self.root).to_have_attribute("data-pending", "0")
        game = self.game()
        assert game["move_count"] == move_count
        assert self.faces() == game["position"]["columns"]
        expect(self.page.locator(".stock b")).to_have_text(str(len(game["position"]["stock"])))

    def skip(self, moves):
        """Plays moves through the API, to get to the part that a test is about."""
        game, moves = self.game(), list(moves)
        path = f"/games/{game['id']}/moves"
        singly = game["deal"]["commitment"] or not moves
        for each in [[move] for move in moves] if singly else [moves]:
            game = call(self.page, "POST", path, after=game["move_count"], moves=each)
        self.expect_moves(game["move_count"])

    def play(self, moves, by="click"):
        """`by` is click, tap, drag or keys. Only a card that has yet to turn up is waited for."""
        for text in moves:
            move = spider.parse_move(text)
            if isinstance(move, spider.Shift):
                getattr(self, f"_{by}")(move)
            elif by == "keys":
                self.page.keyboard.press("d" if move is spider.DEAL else "Control+z")
            else:
                control = (
                    self.page.locator(".stock") if move is spider.DEAL else self.button("Undo")
                )
                if move is spider.DEAL:
                    time.sleep(max(0, self._dealt_at + DOUBLE_TAP_SECONDS - time.monotonic()))
                control.tap() if by == "tap" else control.click()
                self._dealt_at = time.monotonic() if move is spider.DEAL else 0

    def new_game(self, suits):
        self.button("New").click()
        self.button(suits).click()

    def first_hint(self):
        """The table says first that it marks the game."""
        self.button("Hint").click()
        self.button("Show the hint").click()

    def look_ahead(self):
        """Take a deal back for the first time in a daily, where the table asks first."""
        self.play("U")
        self.button("Take it back").click()

    def point(self, column, count=1, columns=None):
        """The top strip of the card that is `count` from the end of a column."""
        found = (columns or self.columns())[column]
        return found["x"], (found["cards"][-count]["top"] if found["cards"] else found["top"]) + 5

    def _columns_if_shown(self, *needed):
        columns = self.columns()
        tops = [card["face"] for column in needed for card in columns[column]["cards"][-1:]]
        return spider.HIDDEN not in tops and columns

    def _ends(self, move):
        columns = until(lambda: self._columns_if_shown(move.source, move.target))
        return self.point(move.source, move.count, columns), self.point(move.target, 1, columns)

    def _click(self, move):
        for point in self._ends(move):
            self.page.mouse.click(*point)

    def _tap(self, move):
        for point in self._ends(move):
            self.page.touchscreen.tap(*point)

    def _drag(self, move):
        start, end = self._ends(move)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)
        self.page.mouse.up()

    def _keys(self, move):
        press = self.page.keyboard.press
        self._ends(move)
        self._walk_to(move.source)
        press("Enter")
        for _ in range(self.page.locator(".card.held").count() - move.count):
            press("ArrowDown")
        self._walk_to(move.target)
        press("Enter")

    def _walk_to(self, column):
        focused = "[...document.querySelectorAll('.column')].indexOf(document.activeElement)"
        while (start := self.page.evaluate(focused)) < 0:
            self.page.keyboard.press("ArrowRight")
        right = (column - start) % 10
        for key in ["ArrowRight"] * right if right <= 5 else ["ArrowLeft"] * (10 - right):
            self.page.keyboard.press(key)


def second_tab(table, path="/"):
    other = Table(table.page.context.new_page())
    other.page.goto(path)
    return other


def games_of(page):
    """The status and the moves of each game in the player's history, newest first."""
    return [
        (game["status"], call(page, "GET", f"/games/{game['id']}/moves")["moves"])
        for game in call(page, "GET", "/me/games")["entries"]
    ]
