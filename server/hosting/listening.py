"""The address that the server listens on."""

import socket

from django.conf import settings
from django.core.management import CommandError

EVERY_ADDRESS = ("0.0.0.0", "::")
#: A client that takes none of what is sent to it for this long is cut off. Closing its connection
#: would not be enough, since that waits until all has been sent.
UNREAD_SECONDS = 60


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host}, port {port} ({error}). Choose another --host or --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # Linux
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNREAD_SECONDS * 1000)
    return listener


def adopt_address(host: str, port: int) -> None:
    """With no SPIDER_PUBLIC_URL, the server goes by the address that it listens on."""
    name = socket.gethostname() if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    settings.LISTENING_URL = f"http://{name}:{port}"
    settings.ALLOWED_HOSTS.append(
        "*" if host in EVERY_ADDRESS and not settings.PUBLIC_URL else name
    )
