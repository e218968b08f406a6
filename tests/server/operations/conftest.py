import pytest
from django.test import Client

from server.accounts.models import Player
from tests.support.api import PASSWORD
from tests.support.games import publish_daily, win


@pytest.fixture
def operator(db):
    """A browser that is logged in to the admin."""
    client = Client()
    client.force_login(Player.objects.create_superuser("operator", PASSWORD))
    return client


@pytest.fixture
def daily_deal(db):
    return publish_daily()


@pytest.fixture
def anns_win(daily_deal, ann):
    return win(ann, ann.post("/daily/today/1/play", 201))
