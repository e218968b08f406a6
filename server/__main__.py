"""`spider-server`, or `python -m server`: Django's commands with this project's settings."""

import gc
import os
import signal
import sys

from django import db
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

#: New objects between collections. With Python's usual 700, each large reply ages into the oldest
#: generation, and brings on a full collection, which stops every move.
GC_THRESHOLD = 10_000


def main() -> None:
    gc.set_threshold(GC_THRESHOLD)
    os.environ["DJANGO_SETTINGS_MODULE"] = "server.settings"
    try:
        settings.INSTALLED_APPS  # noqa: B018 - reads the settings, so that a wrong one is told here
    except ImproperlyConfigured as error:
        sys.exit(f"spider-server: {error}")
    try:
        execute_from_command_line()
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except db.DatabaseError as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"spider-server: {_advice(error)}")


def _advice(error: db.DatabaseError) -> str:
    reason = str(error).partition("\n")[0]  # the other lines may quote a row
    return (
        f"Cannot use the database ({reason}). Check DATABASE_URL or SPIDER_DATA_DIR, that the "
        "database is running, and that `spider-server migrate` has been run."
    )


if __name__ == "__main__":
    main()
