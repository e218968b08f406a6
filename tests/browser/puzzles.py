"""The table of a puzzle."""

from playwright.sync_api import expect

from tests.browser.table import Table, call
from tests.support.seeded.thrift import ready_puzzles


class Solver(Table):
    def __init__(self, page):
        super().__init__(page)
        self.root, self.verdict = page.locator(".puzzle"), page.locator(".verdict")

    @property
    def id(self):
        return self.root.get_attribute("data-puzzle")

    def answer(self):
        """A test's pool holds the puzzles of the offline stock, so their lines are known."""
        position = call(self.page, "GET", f"/puzzles/{self.id}")["position"]
        return next(each.line for each in ready_puzzles() if each.position.to_json() == position)

    def go_on(self, act=None):
        left = self.id
        (act or self.button("Next puzzle").click)()
        expect(self.root).not_to_have_attribute("data-puzzle", left)

    def expect_record(self, score):
        expect(self.page.locator("#record dd").nth(1)).to_have_text(score)
