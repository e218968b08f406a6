import pytest

from tests.support.api import Caller


@pytest.fixture
def host(db):
    return Caller().register("host")
