import gc
import os
import signal
import tempfile
import time

import pytest
from hypothesis import settings

from server.__main__ import GC_THRESHOLD
from tests.support import seeds
from tests.support.seeded import thrift
from tests.support.service import Service

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A background job ignores Ctrl+C, and so would every program that the tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)


#: No test begins this close to midnight, when "today" becomes another daily.
BEFORE_MIDNIGHT_SECONDS = 150


LONGEST = (
    "tests/stack/",
    "tests/browser/",
    "secrecy",
    "test_restore",
    "fuzzing",
    "tests/releases/",
)


def pytest_configure(config):
    """A folder that all the workers of a run share."""
    if not hasattr(config, "workerinput"):
        shared = tempfile.TemporaryDirectory(prefix="spider-shared-")
        os.environ["SPIDER_TEST_SHARED"] = shared.name
        config.add_cleanup(shared.cleanup)


def pytest_collection_finish():
    thrift.apply()
    gc.set_threshold(GC_THRESHOLD)
    gc.freeze()


def pytest_report_header():
    return f"SPIDER_TEST_SEED={seeds.SEED}"


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    if (left := -time.time() % 86400) < BEFORE_MIDNIGHT_SECONDS:
        time.sleep(left + 5)
    seeds.seed_this_process(f"{item.path.parent.name} {item.path.name} {item.name}")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """In a parallel run a file's tests stay together, and so share its fixtures."""
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


@pytest.hookimpl(wrapper=True, specname="pytest_collection_modifyitems")
def pytest_put_the_longest_first(items):
    """Or one worker would be left with them at the end."""
    yield
    items.sort(key=lambda item: [part not in item.nodeid for part in LONGEST])


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """One real server process for all tests that leave it running."""
    with Service(tmp_path_factory.mktemp("service")) as running:
        yield running
