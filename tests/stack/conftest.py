import pytest

from tests.browser.programs import missing
from tests.support.receiver import SECRET, Receiver
from tests.support.stack import Stack
from tests.support.stack_process import MissingProgram


@pytest.fixture(scope="package")
def receiver():
    with Receiver() as listening:
        yield listening


@pytest.fixture(scope="package")
def _stack(receiver):
    webhook = {"SPIDER_WEBHOOK_URLS": receiver.url, "SPIDER_WEBHOOK_SECRET": SECRET}
    try:
        with Stack(SPIDER_RATE_LIMITS="on", **webhook) as running:
            yield running
    except MissingProgram as error:
        missing(error)


@pytest.fixture
def stack(_stack, monkeypatch):
    """Whole and ready, whatever the test before did to it."""
    # Celery and `python -c` import from the current folder, which must not be the checkout.
    monkeypatch.chdir(_stack.folder)
    _stack.revive()
    return _stack
