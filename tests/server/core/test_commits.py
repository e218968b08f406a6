"""Writes that share a commit."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django import db

from server.core.commits import SharedCommits
from server.core.database import SQLITE, afterwards, writing
from server.core.errors import ApiError
from server.deals.models import Deal

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(not SQLITE, reason="each write has its own commit on PostgreSQL"),
]


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    monkeypatch.setattr("server.core.commits.LONGEST_SECONDS", 60)


def together(*works):
    async def write_all():
        commits = SharedCommits()
        writes = (commits.write(str(number), work) for number, work in enumerate(works))
        return await asyncio.gather(*writes, return_exceptions=True)

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, write_all()).result()


@writing()
def add(number, fault=None, then=lambda: None):
    Deal.objects.create(suits=1, number=number)
    afterwards(then)
    if fault:
        raise fault
    return number


def stored():
    return sorted(Deal.objects.values_list("number", flat=True))


def test_a_refusal_takes_back_its_own_write_alone():
    refusal, seen = ApiError("stale"), []
    first = partial(add, 1, then=lambda: seen.append(stored()))
    assert together(first, partial(add, 2, refusal), partial(add, 3)) == [1, refusal, 3]
    assert seen == [stored()] == [[1, 3]]


def test_nobody_is_told_that_a_write_of_a_failed_commit_was_stored():
    full = db.OperationalError("database or disk is full")
    assert together(partial(add, 1), partial(add, 2, full), partial(add, 3)) == [full, full, 3]
    assert stored() == [3]
