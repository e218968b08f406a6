"""Recovery codes, a new name, and a provider."""

import pytest
from oidc_provider_mock import run_server_in_thread
from playwright.sync_api import expect

from tests.browser.players import create_account, leave_the_code, new_name
from tests.support.api import PASSWORD
from tests.support.service import Service

pytestmark = pytest.mark.browser


def test_the_code_from_signing_up_gets_a_renamed_player_back_in(new_page):
    page, other, name = new_page(), new_page(), new_name()
    page.goto("/signup?next=/account")
    code = create_account(page, new_name())
    page.get_by_role("button", name="Change name").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("New name").fill(name)
    dialog.get_by_label("Your password").fill(PASSWORD)
    dialog.get_by_role("button", name="Change name").click()
    expect(page.locator(".who")).to_have_text(name)
    other.goto("/login")
    other.get_by_role("link", name="Forgotten your password?").click()
    other.get_by_label("Recovery code").fill(code)
    other.get_by_label("Username").fill(name)
    other.get_by_label("New password").fill("eight runs to win")
    other.get_by_role("button", name="Set password").click()
    assert leave_the_code(other) != code
    expect(other.locator(".who")).to_have_text(name)


def test_a_newcomer_signs_in_with_a_provider_twice_and_leaves(new_page, tmp_path, monkeypatch):
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    monkeypatch.setenv("no_proxy", "*")
    with (
        run_server_in_thread() as provider,
        Service(
            tmp_path,
            SPIDER_OIDC_ISSUER=(issuer := f"http://localhost:{provider.server_port}"),
            SPIDER_OIDC_CLIENT_ID="client",
            SPIDER_OIDC_CLIENT_SECRET="secret",
            SPIDER_OIDC_NAME="Club",
        ) as service,
    ):
        page = new_page(base_url=service.url)
        # The provider's own form loads a style sheet from the internet.
        form = '<form method="post"><button name="sub" value="one">Allow</button></form>'
        page.route(
            f"{issuer}/**",
            lambda it: (
                it.fulfill(body=form, content_type="text/html")
                if it.request.method == "GET"
                else it.continue_()
            ),
        )
        page.goto("/login?next=/account")
        page.get_by_role("button", name="Sign in with Club").click()
        page.get_by_role("button", name="Allow").click()
        page.get_by_label("Username").fill("nora")
        page.get_by_role("button", name="Create account").click()
        leave_the_code(page)
        page.get_by_role("button", name="Sign in again with Club").click()
        page.get_by_role("button", name="Allow").click()
        expect(page.get_by_role("button", name="Unlink Club")).to_be_visible()
        page.get_by_role("button", name="Delete my account").click()
        page.get_by_role("button", name="Delete for good").click()
        expect(page.get_by_role("main")).to_contain_text("Your account has been deleted")
