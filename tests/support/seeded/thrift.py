"""Shortens the work that a server does slowly on purpose, where no test is about its length."""

import importlib


def apply():
    from django.contrib.auth.hashers import PBKDF2PasswordHasher

    from server.analysis.services import jobs
    from server.deals.models import STOCK, Shelf
    from server.hosting import due

    PBKDF2PasswordHasher.iterations = 1000
    jobs.PAR_SECONDS, jobs.DAILY_PAR_SECONDS = 0.1, 0.2
    STOCK[Shelf.DAILY] = 1
    importlib.reload(due)  # its query has the numbers of `STOCK`
