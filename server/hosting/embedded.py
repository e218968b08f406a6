"""Runs Celery's workers and beat in threads of the web server's process.

With no Redis there is no other way for a task to reach the sockets. The threads are daemons and
are never waited for: a task writes only in transactions, and the next start does what is left.
"""

import os
import threading

from celery import Celery
from celery.beat import Service
from celery.worker import WorkController

from server.celery import QUEUES, build_app


def start_jobs() -> None:
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # `serve` has run Django's checks
    for queue in QUEUES:
        app = build_app()
        worker = WorkController(
            app=app,
            hostname=f"{queue}@embedded",
            queues=[queue],
            pool_cls="solo",
            concurrency=1,
            prefetch_multiplier=0,
            use_eventloop=False,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        _run(queue, app, worker)
    app = build_app()
    _run("beat", app, Service(app, scheduler_cls=app.conf.beat_scheduler))


def _run(name: str, app: Celery, service: WorkController | Service) -> None:
    def run() -> None:
        app.set_current()
        service.start()

    threading.Thread(target=run, name=name, daemon=True).start()
