import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.test import Client
from django.utils import timezone

from server.accounts.models import Player
from server.operations.services import past_tables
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


_BUILDS = {}


@pytest.fixture(autouse=True)
def tables_built_once(monkeypatch):
    """Django takes seconds to work out the SQL of the migrations, so later restores reuse it."""
    really_build = past_tables.build_tables

    def build(migrations):
        statements = _BUILDS.get(key := frozenset(migrations), [])

        def note(execute, sql, parameters, many, context):
            if not sql.lstrip().startswith("SELECT"):
                statements.append((sql, parameters))
            return execute(sql, parameters, many, context)

        if not statements:
            with connection.execute_wrapper(note):
                really_build(migrations)
            _BUILDS[key] = statements
            return
        with connection.cursor() as cursor:
            for statement in statements:
                cursor.execute(*statement)
        MigrationRecorder.Migration.objects.update(applied=timezone.now())

    monkeypatch.setattr(past_tables, "build_tables", build)
