"""Prometheus metrics, on an address of their own that the public proxy knows nothing of.

A request costs one observation, and a move over a socket nothing. All else is read when scraped.
"""

import time
from collections.abc import Iterator

from django import db
from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.db.models import Count, Min
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from prometheus_client import REGISTRY, Gauge, Histogram, disable_created_metrics, start_http_server
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from server.analysis.models import Job, Kind
from server.deals.models import Deal, Shelf
from server.fairplay.models import Screening
from server.games.models import Game
from server.operations.selectors import readiness
from server.puzzles.models import GameSearch
from server.puzzles.selectors import pool as puzzle_pool
from server.realtime.consumers import count_sockets
from server.web.middleware import View
from spider.cards import SUIT_COUNTS

_REQUESTS = Histogram(
    "spider_request_seconds",
    "Time that Django took to answer.",
    ["route", "method", "status"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
_SOCKETS = Gauge("spider_sockets", "WebSockets open on this process.")
#: Callers choose the method and the path, so neither may make a new series.
_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})


def expose(host: str, port: int) -> None:
    """Raises `OSError` if the address cannot be listened on."""
    disable_created_metrics()  # type: ignore[no-untyped-call]
    _SOCKETS.set_function(count_sockets)
    REGISTRY.register(ServiceState())
    start_http_server(port, host)


def time_requests(get_response: View) -> View:
    if not settings.METRICS_ADDRESS:
        raise MiddlewareNotUsed

    def respond(request: HttpRequest) -> HttpResponseBase:
        began = time.perf_counter()
        response = get_response(request)
        route = f"/{request.resolver_match.route}" if request.resolver_match else "other"
        method = request.method if request.method in _METHODS else "other"
        _REQUESTS.labels(route, method, response.status_code).observe(time.perf_counter() - began)
        return response

    return respond


class ServiceState(Collector):
    """The same on every process, since it comes from the database."""

    def describe(self) -> list[GaugeMetricFamily]:
        """Without this, registering would already query the database."""
        return []

    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            checks = readiness.checks()
            ready = GaugeMetricFamily("spider_ready", "1 if the check passes.", labels=["check"])
            for name, passed in checks.items():
                ready.add_metric([name], passed)
            yield ready
            if checks["database"]:
                yield from (_pool(), _puzzles(), _waiting_jobs(), _clock_lag())
        finally:
            db.connections.close_all()  # each scrape has a new thread


def _pool() -> GaugeMetricFamily:
    shelved = Deal.objects.filter(shelf__isnull=False).values_list("shelf", "suits")
    held = {(shelf, suits): n for shelf, suits, n in shelved.annotate(n=Count("id"))}
    pool = GaugeMetricFamily("spider_pool_deals", "Deals in the pool.", labels=["shelf", "suits"])
    for shelf in Shelf.values:
        for suits in SUIT_COUNTS:
            pool.add_metric([shelf, str(suits)], held.get((shelf, suits), 0))
    return pool


def _puzzles() -> GaugeMetricFamily:
    puzzles = GaugeMetricFamily("spider_pool_puzzles", "Puzzles in the pool.", labels=["suits"])
    for suits in SUIT_COUNTS:
        puzzles.add_metric([str(suits)], puzzle_pool(suits).count())
    return puzzles


def _waiting_jobs() -> GaugeMetricFamily:
    waiting = dict(Job.objects.filter(finished_at=None).values_list("kind").annotate(Count("id")))
    jobs = GaugeMetricFamily("spider_jobs_waiting", "Searches not yet done.", labels=["kind"])
    for kind in Kind.values:
        jobs.add_metric([kind], waiting.get(kind, 0))
    jobs.add_metric(["screen"], Screening.objects.filter(due_at__isnull=False).count())
    jobs.add_metric(["puzzles"], GameSearch.objects.filter(due_at__isnull=False).count())
    return jobs


def _clock_lag() -> GaugeMetricFamily:
    now = timezone.now()
    overdue = Game.objects.filter(ended_at=None, deadline__lte=now)
    oldest = overdue.aggregate(oldest=Min("deadline"))["oldest"] or now
    about = "How long the most overdue game has waited to be expired."
    return GaugeMetricFamily("spider_clock_lag_seconds", about, (now - oldest).total_seconds())
