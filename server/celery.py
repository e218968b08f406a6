"""The Celery application and its schedule.

Every task is a short sweep that asks the database what is due and may run twice without harm. A
message carries nothing, so a lost queue loses nothing, and a web process never needs the broker.
Beat sends a sweep only while it has work to do: see `server.hosting.beat`.
"""

import os
from typing import Final, NamedTuple

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "server.settings")

#: Each queue gets a worker of its own, so that searching never delays a deadline and reviews never
#: delay the deals or the fair-play screen.
CLOCK: Final = "clock"
DEALS: Final = "deals"
SCREEN: Final = "screen"
REVIEWS: Final = "reviews"
PAR: Final = "par"
MAIL: Final = "mail"
COMPUTER: Final = "computer"
WEBHOOKS: Final = "webhooks"
QUEUES: Final = (CLOCK, DEALS, SCREEN, REVIEWS, PAR, MAIL, COMPUTER, WEBHOOKS)


class Sweep(NamedTuple):
    task: str
    queue: str
    #: How often it is sent while it has work to do.
    every_seconds: float


SWEEPS = [
    Sweep("server.games.tasks.expire_games", CLOCK, 1),
    Sweep("server.games.tasks.deliver_events", CLOCK, 2),
    Sweep("server.daily.tasks.publish_dailies", CLOCK, 1),
    Sweep("server.challenges.tasks.advance_challenges", CLOCK, 0.5),
    Sweep("server.tournaments.tasks.advance_tournaments", CLOCK, 0.5),
    Sweep("server.public_events.tasks.send_webhooks", WEBHOOKS, 1),
    Sweep("server.challenges.tasks.move_computers", COMPUTER, 0.5),
    Sweep("server.deals.tasks.stock_pool", DEALS, 1),
    Sweep("server.fairplay.tasks.screen_games", SCREEN, 0.5),
    Sweep("server.analysis.tasks.review_games", REVIEWS, 0.5),
    Sweep("server.analysis.tasks.rate_deals", PAR, 1),
    Sweep("server.puzzles.tasks.search_games", REVIEWS, 0.5),
    Sweep("server.puzzles.tasks.stock_puzzles", PAR, 1),
    Sweep("server.accounts.tasks.follow_up_players", CLOCK, 0.5),
    Sweep("server.accounts.tasks.send_mail", MAIL, 1),
    Sweep("server.operations.tasks.clean_up", CLOCK, 60),
]


def build_app() -> Celery:
    """A new application. Celery keeps a worker's choice of queues there, so each needs its own."""
    built = Celery("server", set_as_current=False)
    built.config_from_object("django.conf:settings", namespace="CELERY")
    built.conf.update(
        task_default_queue=CLOCK,
        task_ignore_result=True,
        task_routes={sweep.task: {"queue": sweep.queue} for sweep in SWEEPS},
        timezone="UTC",  # where no hour comes twice, so a message's expiry has one meaning
        beat_scheduler="server.hosting.beat:Scheduler",
        beat_schedule={
            sweep.task: {
                "task": sweep.task,
                "schedule": sweep.every_seconds,
                # A sweep that waited behind a slow one is dropped: the next does the same work.
                "options": {"expires": max(5, sweep.every_seconds)},
            }
            for sweep in SWEEPS
        },
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
    )
    built.autodiscover_tasks()
    return built


app = build_app()
app.set_default()
