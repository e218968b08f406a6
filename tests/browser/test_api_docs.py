import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.support.service import until

pytestmark = pytest.mark.browser


def test_the_docs_can_be_read_and_a_request_tried(page):
    page.goto("/api/docs")
    route = page.locator(".opblock", has_text="Check a move list")
    expect(page.locator(".opblock").first).to_be_visible()
    until(lambda: route.count() or page.mouse.wheel(0, 200))  # it draws only the routes in sight
    assert_accessible(page)
    route.get_by_text("Check a move list").click()
    route.get_by_role("button", name="Try it out").click()
    route.get_by_role("button", name="Execute").click()
    expect(route.locator(".live-responses-table")).to_contain_text('"valid": true')
