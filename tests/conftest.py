import pytest
from hypothesis import settings

from tests.support.service import Service

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """One real server process for all tests that leave it running."""
    with Service(tmp_path_factory.mktemp("service")) as running:
        yield running
