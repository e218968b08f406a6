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
from django import db
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command

from server.hosting import embedded, kernels
from server.limits import MAX_BODY_BYTES

#: A frame over the body limit is answered with `too_large`; one over this closes the socket.
MAX_FRAME_BYTES = 16 * MAX_BODY_BYTES
#: How long requests under way may take to finish after Ctrl+C.
SHUTDOWN_SECONDS = 3
EVERY_ADDRESS = ("0.0.0.0", "::")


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
        listener = _listen(host, port)
        _adopt_address(host, listener.getsockname()[1])
        searches = kernels.Kernels([kernels.PLAYER, *([] if web_only else [kernels.SOLVER])])
        try:
            with suppress(KeyboardInterrupt):
                if not web_only:
                    _migrate()
                    embedded.start_jobs(searches.ready)
                self._serve(listener)
        finally:
            searches.stop()
        self.stdout.write("Stopped.")
        _exit_at_once()

    def _serve(self, listener: socket.socket) -> None:
        config = uvicorn.Config(
            "server.asgi:application",
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.TRUSTED_PROXIES),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            ws_max_size=MAX_FRAME_BYTES,
            # Compression would cost every socket its own buffers, and every push CPU for each.
            ws_per_message_deflate=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        )
        config.load()
        gc.freeze()  # what is loaded by now stays for good, so collections need not visit it
        address = settings.PUBLIC_URL or settings.LISTENING_URL
        self.stdout.write(f"Spider Arena is at {address} (Ctrl+C stops it)")
        self.stdout.flush()
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host}, port {port} ({error}). Choose another --host or --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _adopt_address(host: str, port: int) -> None:
    """With no SPIDER_PUBLIC_URL, the server goes by the address that it listens on."""
    name = socket.gethostname() if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    settings.LISTENING_URL = f"http://{name}:{port}"
    settings.ALLOWED_HOSTS.append(
        "*" if host in EVERY_ADDRESS and not settings.PUBLIC_URL else name
    )


def _migrate() -> None:
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except db.OperationalError as error:
        raise CommandError(
            f"Cannot use the database ({error}). Check DATABASE_URL, and that it is running."
        ) from None
    finally:
        db.connections.close_all()


def _exit_at_once() -> None:
    """Python's own exit would tear down modules under the feet of threads that are searching."""
    sys.stdout.flush()
    logging.shutdown()
    os._exit(0)
