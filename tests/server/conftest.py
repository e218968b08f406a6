from datetime import UTC, datetime

import pytest
import time_machine

from tests.support.api import Caller
from tests.support.live import Live


@pytest.fixture(autouse=True)
def unhurried_sweeps(monkeypatch):
    """So that how much one sweep does never depends on the machine's speed."""
    for module in ("accounts", "operations", "public_events"):
        monkeypatch.setattr(f"server.{module}.tasks.SECONDS", 60)


@pytest.fixture
def visitor(db):
    return Caller()


@pytest.fixture
def ann(db):
    return Caller().register("ann")


@pytest.fixture
def bob(db):
    return Caller().register("bob")


@pytest.fixture
def cat(db):
    return Caller().register("cat")


@pytest.fixture
def clock():
    """Stands at noon UTC until `clock.shift(seconds)` or `clock.move_to(moment)`."""
    with time_machine.travel(datetime(2031, 3, 10, 12, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture(scope="session")
def _live(django_db_setup):
    running = Live()
    yield running
    running.stop()


@pytest.fixture
def live(_live, transactional_db):
    """Opens sockets: `with live.socket(path, caller) as socket`. Changes are really committed."""
    return _live
