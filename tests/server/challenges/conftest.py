import pytest

from tests.support.api import Caller


@pytest.fixture
def cat(db):
    return Caller().register("cat")
