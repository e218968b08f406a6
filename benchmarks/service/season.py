"""A season's table for 1,000 members who have all played every day, against a leaderboard's page.

    python -m benchmarks.service.season

It is the last day of a month of 31 days, so the table adds up 31,000 attempts, and 1,000 of them
are today's. The two take turns in short rounds, and each figure is the median of its rounds.
"""

import random
import time
from datetime import UTC, datetime, timedelta
from statistics import median

import time_machine

from benchmarks.service.servers import scratch_database

MEMBERS, DAYS, SUITS = 1_000, 31, 4
ROUNDS, CALLS = 15, 20
LAST_DAY = datetime(2031, 3, DAYS, 12, tzinfo=UTC)


def populate() -> tuple[str, dict[str, str]]:
    """The season's path, and a member's credentials."""
    from django.db import connection

    from benchmarks.service import population
    from server.clubs.models import Club, Membership
    from server.games.models import Contest, Game

    rng, members = random.Random(0), population.players(MEMBERS)
    club = Club.objects.create(name="Large", created_at=LAST_DAY - timedelta(days=DAYS))
    Membership.objects.bulk_create(Membership(club=club, player=each) for each in members)
    for days_ago in reversed(range(DAYS)):
        contest = population.past_daily(days_ago, SUITS).contest
        Game.objects.bulk_create(
            Game(
                player=member,
                contest=contest,
                deal=contest.deal,
                status=rng.choice(["won", "resigned"]),
                ended_at=LAST_DAY,
                clock_ms=rng.randrange(120_000, 1_800_000),
                move_count=rng.randrange(100, 400),
                runs=rng.randrange(8),
                face_down=rng.randrange(45),
            )
            for member in members
        )
    Contest.objects.filter(id=contest.id).update(status=Contest.Status.OPEN, closed_at=None)
    population.fill_board(contest, MEMBERS)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")  # as autovacuum would have, during the month
    return f"/clubs/{club.id}/seasons/{LAST_DAY:%Y-%m}/{SUITS}", population.credentials(members[0])


def milliseconds(path: str, headers: dict[str, str], calls: int) -> float:
    """In this process, where the calendar can be set. That leaves out what HTTP adds to both."""
    from django.test import Client

    client, began = Client(headers=headers | {"Host": "localhost"}), time.perf_counter()
    for _ in range(calls):
        if (status := client.get(f"/api/v1{path}").status_code) != 200:
            raise RuntimeError(f"{path} answered {status}")
    return 1000 * (time.perf_counter() - began) / calls


def main() -> None:
    with scratch_database(), time_machine.travel(LAST_DAY):
        season, headers = populate()
        board = f"/daily/today/{SUITS}/leaderboard"
        milliseconds(board, headers, CALLS)
        first = milliseconds(season, headers, 1)
        rounds = [[milliseconds(p, headers, CALLS) for p in (board, season)] for _ in range(ROUNDS)]
    page, table = map(median, zip(*rounds, strict=True))
    print(f"Leaderboard {page:.2f} ms, season {table:.2f} ms: {table / page:.2f}x")
    print(f"The first read after a daily closes or the members change: {first:.0f} ms")


if __name__ == "__main__":
    main()
