"""Our gateway against the two usual ways from an ASGI server to Django.

    python -m benchmarks.service.gateways

For each, it gives the CPU time of a move over REST, as `costs` measures it, and a bystander's
95th-percentile move beside 16 connections that verify 10,000 moves, as `bystander` does.
"""

import argparse
import os
from contextlib import ExitStack
from statistics import median

from benchmarks.service import bystander
from benchmarks.service.costs import ROUNDS, Bench
from benchmarks.service.servers import scratch_database, server

GATEWAYS = ("ours", "a2wsgi", "django")


def main() -> None:
    os.environ["SPIDER_RATE_LIMITS"] = "off"
    with scratch_database(), ExitStack() as running:
        from benchmarks.service import population

        benches = {}
        for name in GATEWAYS:
            url, _ = running.enter_context(server("benchmarks.service.baselines", name))
            benches[name] = Bench(url, population.credentials(population.players(1)[0]))
        for _ in range(ROUNDS):
            for bench in benches.values():
                bench.over_rest("move", f"/games/{bench.game()}/moves")
        flood = argparse.Namespace(seconds=8, logins=False)
        for name, bench in benches.items():
            p95 = bystander.measure(bench.url, "verify", "127.0.0.2", flood)["p95"]
            print(f"{name}: a move {median(bench.samples['move']):.2f} ms; bystander {p95:.0f} ms")


if __name__ == "__main__":
    main()
