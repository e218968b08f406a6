"""`spider-server serve`"""

import gc
import logging
import os
import signal
import socket
import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError

from server import searches
from server.core.limits import MAX_BODY_BYTES, PATIENCE_SECONDS
from server.hosting import connections, embedded, listening, preparing, pulse
from server.operations.views import metrics

#: A frame over the body limit is answered with `too_large`; one over this closes the socket.
MAX_FRAME_BYTES = 16 * MAX_BODY_BYTES
#: Pings are all that an idle socket costs. Proxies commonly close one after 60 s of silence.
PING_SECONDS = 45
#: How long requests under way may take to finish after Ctrl+C.
SHUTDOWN_SECONDS = 3
#: A query gives up the GIL for each row. Beside a busy thread, Python's usual 5 ms adds up.
GIL_TURN_SECONDS = 0.0005


class Command(BaseCommand):
    help = "Migrate the database, then run the whole service: pages, API, sockets and jobs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--web-only",
            action="store_true",
            help="neither migrate nor run jobs, as one of several processes; needs REDIS_URL",
        )

    def handle(self, *args: Any, host: str, port: int, web_only: bool, **options: Any) -> None:
        if web_only and not settings.REDIS_URL:
            raise CommandError("--web-only needs Redis to reach the workers: set REDIS_URL.")
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        connections.ImpatientProtocol.most_waiting = connections.raise_file_limit() // 2
        listener = listening.listen(host, port)
        other_urls = listening.adopt_address(host, listener.getsockname()[1])
        try:
            with suppress(KeyboardInterrupt):
                preparing.prepare_database(migrate=not web_only)
                preparing.check_redis()
                if not web_only:
                    embedded.start_jobs()
                pulse.start()
                self._serve(listener, other_urls)
        finally:
            searches.stop()
        self.stdout.write("Stopped.")
        _exit_at_once()

    def _serve(self, listener: socket.socket, other_urls: list[str]) -> None:
        config = uvicorn.Config(
            "server.asgi:application",
            http=connections.ImpatientProtocol,
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.TRUSTED_PROXIES),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            ws_max_size=MAX_FRAME_BYTES,
            # Compression would cost every socket its own buffers, and every push CPU for each.
            ws_per_message_deflate=False,
            ws_ping_interval=PING_SECONDS,
            timeout_keep_alive=PATIENCE_SECONDS,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        )
        config.load()
        server = uvicorn.Server(config)
        if settings.METRICS_ADDRESS:
            _expose_metrics(*settings.METRICS_ADDRESS)
        sys.setswitchinterval(GIL_TURN_SECONDS)
        gc.freeze()  # what is loaded by now stays for good, so collections need not visit it
        address = settings.PUBLIC_URL or settings.LISTENING_URL
        self.stdout.write(f"{settings.SITE_NAME} is at {address} (Ctrl+C stops it)")
        if other_urls:
            self.stdout.write(
                f"This machine is also at {', '.join(other_urls)}. "
                "To have links and QR codes use another address, set SPIDER_PUBLIC_URL."
            )
        self.stdout.flush()
        server.run([listener])


def _expose_metrics(host: str, port: int) -> None:
    try:
        metrics.expose(host, port)
    except OSError as error:
        raise CommandError(
            f"Cannot listen on {host}, port {port} ({error}). Change SPIDER_METRICS_ADDRESS."
        ) from None


def _exit_at_once() -> None:
    """Python's own exit would tear down modules under the feet of the workers' threads."""
    sys.stdout.flush()
    logging.shutdown()
    os._exit(0)
