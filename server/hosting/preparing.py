"""What must be right before the first request."""

import logging
import ssl

from django import db
from django.conf import settings
from django.core.management import CommandError, call_command
from redis import AuthenticationError, RedisError, ResponseError

from server.operations.selectors.readiness import ping_redis
from server.operations.services import past_tables, sessions
from server.realtime.announcing import EVERYTHING, announce

logger = logging.getLogger(__name__)


def prepare_database(*, migrate: bool) -> None:
    try:
        if migrate:
            call_command("migrate", interactive=False, verbosity=0)
        elif not past_tables.are_current():
            raise CommandError("The database is not migrated: run `spider-server migrate` first.")
        sessions.keep_guests()
        announce(EVERYTHING)  # in case the last process was killed before it could announce
    finally:
        db.connections.close_all()  # or Celery, as it starts, closes their files behind their backs


def check_redis() -> None:
    """A refusal on either side is a wrong setting. A Redis that is away may come back."""
    try:
        if settings.REDIS_URL:
            ping_redis()
    except (AuthenticationError, ResponseError):
        raise CommandError(
            "Redis refuses this server: check the password and the database number in REDIS_URL."
        ) from None
    except RedisError as error:
        if isinstance(error.__context__, ssl.SSLCertVerificationError):
            raise CommandError(
                "Redis's certificate is not trusted, or is for another host: check the host in "
                "REDIS_URL, and name a private authority with ?ssl_ca_certs=/path/to/ca.pem."
            ) from None
        logger.warning("Redis cannot be reached. Check REDIS_URL: no job runs until it can.")
