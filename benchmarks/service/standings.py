"""The first page of a daily's standings, with the last player's place, at two sizes.

    python -m benchmarks.service.standings

The sizes take turns in short rounds, and each figure is the median of its rounds.
"""

from statistics import median

from benchmarks.service.costs import ROUNDS, Bench
from benchmarks.service.servers import scratch_database, server

SIZES = (1_000, 100_000)
#: The share of attempts that are won. With none, the whole page is of also-rans.
WON = (0.0, 0.1)


def standings_of(attempts: int, won: float, days_ago: int) -> tuple[str, dict[str, str]]:
    from django.db import connection

    from benchmarks.service import population

    daily, wins = population.past_daily(days_ago, suits=4), round(attempts * won)
    population.fill_board(daily.contest, wins)
    others = population.fill_also_rans(daily.contest, attempts - wins)
    last = min(others, key=lambda game: (game.runs, -game.face_down))
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")  # as autovacuum would have, while the board filled
    return f"/daily/{daily.date}/4/standings", population.credentials(last.player)


def main() -> None:
    cases = [(attempts, won) for won in WON for attempts in SIZES]
    with scratch_database():
        pages = {case: standings_of(*case, days) for days, case in enumerate(cases, 1)}
        with server("benchmarks.service.baselines", "ours") as (url, _):
            bench = Bench(url, {})
            for _round in range(ROUNDS):
                for case, page in pages.items():
                    bench.leaderboard(str(case), *page)
    for won in WON:
        small, large = (median(bench.samples[f"{(size, won)}, wall"]) for size in SIZES)
        print(f"{won:.0%} won: {small:.2f} ms, and {large:.2f} ms; {large / small:.2f}x")


if __name__ == "__main__":
    main()
