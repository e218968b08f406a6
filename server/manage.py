"""The `spider-server` command: Django's management commands with this project's settings."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "server.settings"
    try:
        settings.INSTALLED_APPS  # noqa: B018 - reads the settings, so that a wrong one is told here
    except ImproperlyConfigured as error:
        sys.exit(f"spider-server: {error}")
    execute_from_command_line()
