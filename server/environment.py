"""Reads the operator's settings. A wrong one raises a sentence that says how to fix it."""

import base64
import ipaddress
import os
import re
import secrets
import ssl
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import parse_qsl, urlencode, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
import httpx
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from server.core import chat_services, stalls

MIN_SECRET_KEY_LENGTH = 50
MIN_WEBHOOK_KEY_BYTES = 24
_REDIS_PATH = re.compile(r"/?[0-9]*")
#: The values that all of our Redis clients read alike.
_REDIS_CHECKS = {
    "ssl_cert_reqs": ("required", "optional", "none"),
    "ssl_check_hostname": ("true", "false"),
}


def text(name: str, default: str = "") -> str:
    """A variable's value. One that is set but empty counts as unset."""
    return os.environ.get(name, "").strip() or default


def choice(name: str, *choices: str) -> str:
    """One of `choices`; the first is the default."""
    value = text(name, choices[0]).lower()
    if value not in choices:
        _refuse(name, f"set it to {' or '.join(choices)}")
    return value


def whole_number(name: str, default: int, most: int) -> int:
    value = text(name, str(default))
    if not (value.isascii() and value.isdecimal() and len(value) < 10 and int(value) <= most):
        _refuse(name, f"set it to a whole number from 0 to {most}, such as {default}")
    return int(value)


def time_zone() -> str:
    name = text("SPIDER_TIME_ZONE", "UTC")
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        _refuse("SPIDER_TIME_ZONE", "use a name from the tz database, such as Europe/Paris")
    return name


def public_url() -> str:
    """The origin as a browser writes it (lower case, no default port), or "" if none is set."""
    value = text("SPIDER_PUBLIC_URL").lower().rstrip("/")
    if not value:
        return ""
    with suppress(ValueError):
        url = urlsplit(value)
        default_port = {"http": 80, "https": 443}.get(url.scheme)
        bare = value == f"{url.scheme}://{url.netloc}" and not set(value) & set("@ ")
        if default_port and url.hostname and url.port != 0 and bare and value.isascii():
            return value.removesuffix(f":{default_port}")
    _refuse("SPIDER_PUBLIC_URL", "give a scheme and host with no path, such as https://example.org")


def trusted_proxies() -> list[str]:
    proxies = text("SPIDER_TRUSTED_PROXIES").replace(",", " ").split()
    try:
        return [str(ipaddress.ip_network(proxy)) for proxy in proxies]
    except ValueError:
        _refuse("SPIDER_TRUSTED_PROXIES", "list addresses or networks, such as 127.0.0.1,::1")


def metrics_address() -> tuple[str, int] | None:
    value = text("SPIDER_METRICS_ADDRESS")
    if not value:
        return None
    with suppress(ValueError):
        address = urlsplit(f"//{value}")
        if address.hostname and address.port and address.netloc == value:
            return address.hostname, address.port
    _refuse("SPIDER_METRICS_ADDRESS", "give a private address and a port, such as 127.0.0.1:9100")


def webhooks() -> dict[str, list[str]]:
    """Each address, with its own secret and then any that it is being moved away from."""
    urls = text("SPIDER_WEBHOOK_URLS").split()
    for place, url in enumerate(urls, 1):
        if not _can_be_posted_to(url):  # it is not repeated, since it may hold a secret
            raise ImproperlyConfigured(
                f"Address {place} of SPIDER_WEBHOOK_URLS is not valid: write each like "
                "https://bot.example.org/spider, with spaces between them."
            )
    keys = [each.split(",") for each in text("SPIDER_WEBHOOK_SECRET").split()] if urls else []
    one_each = len(urls) == len(keys) == len({own.removeprefix("whsec_") for own, *_ in keys})
    if not (one_each and all(_is_webhook_secret(key) for each in keys for key in each)):
        raise ImproperlyConfigured(
            "SPIDER_WEBHOOK_URLS needs a different secret for each address in "
            "SPIDER_WEBHOOK_SECRET, in the same order and with spaces between them: write each as "
            "whsec_ and then the output of openssl rand -base64 32."
        )
    return dict(zip(urls, keys, strict=True))


def chat_urls() -> list[str]:
    urls = text("SPIDER_CHAT_URLS").split()
    for place, url in enumerate(urls, 1):
        if not chat_services.name_of(url):  # it is not repeated, since it is a secret
            raise ImproperlyConfigured(
                f"Address {place} of SPIDER_CHAT_URLS is not valid: write each as an Apprise URL, "
                "such as discord://ID/TOKEN, with spaces between them."
            )
    return urls


def redis_url() -> str:
    url = text("REDIS_URL")
    if url and not (_is_url(url, "redis", "rediss") and _REDIS_PATH.fullmatch(urlsplit(url).path)):
        raise ImproperlyConfigured("REDIS_URL is not valid: write it like redis://host:6379/0.")
    options = dict(parse_qsl(urlsplit(url).query))
    if urlsplit(url).scheme == "rediss":
        return urlsplit(url)._replace(query=urlencode(_redis_tls(options))).geturl()
    if any(name.startswith("ssl_") for name in options):
        raise ImproperlyConfigured("REDIS_URL has options for TLS: begin it with rediss://.")
    return url


def data_dir() -> Path:
    folder = Path(text("SPIDER_DATA_DIR") or platformdirs.user_data_dir("spider-arena"))
    try:
        folder = folder.expanduser().resolve()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        _refuse("SPIDER_DATA_DIR", f"name a folder that you can write to ({error.strerror})")
    return folder


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    if not url:
        file = folder / "spider.sqlite3"
        with suppress(OSError):  # private even in a folder that others can read
            file.touch(0o600, exist_ok=False)
        return _sqlite(file)
    if url.startswith("sqlite:///"):
        return _sqlite(Path(environ.Env.db_url_config(url)["NAME"]))
    if not (_is_url(url, "postgres", "postgresql") and urlsplit(url).path.strip("/")):
        # The value is not repeated, since it may hold a password.
        raise ImproperlyConfigured(
            "DATABASE_URL is not valid: write it like postgres://user:password@host:5432/name, "
            "or unset it to use SQLite."
        )
    config: dict[str, Any] = environ.Env.db_url_config(url)
    # Django's own pool, since CONN_MAX_AGE keeps a connection for every thread that ever ran.
    pool = {"min_size": 2, "max_size": 16, "timeout": 3, "reconnect_timeout": 2}
    pool_options = pool | {"connection_class": stalls.Connection}
    # Without these, a database that vanishes from the network holds our threads for many minutes.
    patience = {"connect_timeout": 3, "keepalives_idle": 10, "tcp_user_timeout": 15_000}
    options = {**patience, "pool": pool_options} | config.get("OPTIONS", {})
    return config | {"OPTIONS": options, "CONN_HEALTH_CHECKS": True}


def secret_key(folder: Path) -> str:
    """The operator's key, or else one that is generated on first use and kept in `folder`."""
    if given := text("SPIDER_SECRET_KEY"):
        if len(given) < MIN_SECRET_KEY_LENGTH:
            raise ImproperlyConfigured(
                f"SPIDER_SECRET_KEY is too short: use {MIN_SECRET_KEY_LENGTH} or more random "
                "characters (openssl rand -hex 32), or unset it to have one generated."
            )
        return given
    file = folder / "secret-key"
    try:
        if not file.exists():
            _create_once(file, secrets.token_urlsafe(48))
        key = file.read_text().strip()
    except OSError as error:
        _refuse("SPIDER_DATA_DIR", f"name a folder that you can write to ({error.strerror})")
    if len(key) < MIN_SECRET_KEY_LENGTH:
        raise ImproperlyConfigured(f"{file} is damaged: delete it to have a new key generated.")
    return key


def _redis_tls(given: dict[str, str]) -> dict[str, str]:
    """The checks are spelled out in the address, which is the one thing that every client reads.

    Celery checks nothing unless it is told to, nor when it is told in a word that it does not know.
    """
    options = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"} | given
    for name, words in _REDIS_CHECKS.items():
        if options[name].lower() not in words:
            raise ImproperlyConfigured(f"REDIS_URL is not valid: leave out {name}.")
        options[name] = options[name].lower()
    try:
        if authorities := options.get("ssl_ca_certs"):
            ssl.create_default_context(cafile=authorities)
    except OSError:
        raise ImproperlyConfigured(
            "REDIS_URL is not valid: its ssl_ca_certs must name a readable file of certificates."
        ) from None
    return options


def _create_once(file: Path, content: str) -> None:
    """Of several processes starting together, one wins, and none sees a half-written file."""
    with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft, suppress(FileExistsError):
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
        os.link(draft.name, file)


def _sqlite(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A transaction that takes the write lock at once waits its turn; one that asks for it
            # midway fails instead.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # FULL: an answered move survives a power cut, not only a crash. On macOS that also
            # takes `fullfsync`, since a plain sync there leaves the data in the drive's cache.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }


def _is_webhook_secret(secret: str) -> bool:
    try:
        key = base64.b64decode(secret.removeprefix("whsec_"), validate=True)
    except ValueError:
        return False
    return len(key) >= MIN_WEBHOOK_KEY_BYTES


def _can_be_posted_to(url: str) -> bool:
    try:
        return _is_url(url, "http", "https") and bool(httpx.URL(url).host) and ",http" not in url
    except (httpx.InvalidURL, ValueError):
        return False


def _is_url(url: str, *schemes: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in schemes and parts.port != 0
    except ValueError:
        return False


def _refuse(name: str, fix: str) -> NoReturn:
    raise ImproperlyConfigured(f"{name} cannot be {text(name)!r}: {fix}.") from None
