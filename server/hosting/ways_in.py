"""Reads the operator's settings for email and for signing in with a provider."""

from contextlib import suppress
from typing import Any, Final, NamedTuple
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

from server.environment import text

_LOOPBACK: Final = ("localhost", "127.0.0.1", "::1")
_PORTS: Final = {"smtp": 25, "smtp+tls": 587, "smtps": 465, "smtp+ssl": 465}


class MailServer(NamedTuple):
    host: str = ""
    port: int = 25
    user: str = ""
    password: str = ""
    starttls: bool = False
    tls: bool = False


class Provider(NamedTuple):
    name: str
    issuer: str
    client_id: str
    secret: str


def mail_server() -> MailServer:
    value = text("SPIDER_EMAIL_URL")
    if not value:
        return MailServer()
    with suppress(ValueError):
        url = urlsplit(value)
        bare = not (url.path.strip("/") or url.query or url.fragment)
        if url.scheme in _PORTS and url.hostname and url.port != 0 and bare:
            port = url.port or _PORTS[url.scheme]
            tls = url.scheme == "smtp+ssl" or (url.scheme == "smtps" and port != 587)
            # A password never crosses the network in the clear.
            private = url.scheme != "smtp" or (bool(url.password) and url.hostname not in _LOOPBACK)
            user, password = unquote(url.username or ""), unquote(url.password or "")
            return MailServer(url.hostname, port, user, password, private and not tls, tls)
    raise ImproperlyConfigured(  # it is not repeated, since it may hold a password
        "SPIDER_EMAIL_URL is not valid: write it like smtp+tls://user:password@host:587, with "
        "any / ? # in the password percent-encoded."
    )


def mail_sender(public_url: str) -> str:
    sender = text("SPIDER_EMAIL_FROM", f"noreply@{urlsplit(public_url).hostname or 'localhost'}")
    if sender.count("@") != 1 or not sender.isascii() or set(sender) & set('<>", \r\n'):
        raise ImproperlyConfigured(
            f"SPIDER_EMAIL_FROM cannot be {sender!r}: give a bare address, such as "
            "spider@example.org."
        )
    return sender


def providers() -> dict[str, Provider]:
    """By the id that is in their callback's address."""
    found = {}
    if discord := _all_or_none("SPIDER_DISCORD_CLIENT_ID", "SPIDER_DISCORD_CLIENT_SECRET"):
        found["discord"] = Provider("Discord", "https://discord.com", *discord)
    names = ("SPIDER_OIDC_ISSUER", "SPIDER_OIDC_CLIENT_ID", "SPIDER_OIDC_CLIENT_SECRET")
    if oidc := _all_or_none(*names):
        issuer = oidc[0].removesuffix("/.well-known/openid-configuration").rstrip("/")
        found["oidc"] = Provider(text("SPIDER_OIDC_NAME", _host_of(issuer)), issuer, *oidc[1:])
    return found


def for_allauth(offered: dict[str, Provider]) -> dict[str, Any]:
    """No provider is asked for an address."""
    config = {}
    for id, provider in offered.items():
        app: dict[str, Any] = {"client_id": provider.client_id, "secret": provider.secret}
        if id == "discord":
            config["discord"] = {"APPS": [app | {"settings": {"scope": ["identify"]}}]}
        else:
            terms = {
                "server_url": provider.issuer,
                "scope": ["openid", "profile"],
                "oauth_pkce_enabled": True,
            }
            config["openid_connect"] = {"APPS": [app | {"provider_id": id, "settings": terms}]}
    return config


def _all_or_none(*names: str) -> list[str]:
    given = [name for name in names if text(name)]
    if given and (missing := [name for name in names if name not in given]):
        raise ImproperlyConfigured(f"{given[0]} needs {' and '.join(missing)}: set them together.")
    return [text(name) for name in given]


def _host_of(issuer: str) -> str:
    """Only TLS shows that an answer is the provider's."""
    with suppress(ValueError):
        url = urlsplit(issuer)
        safe = url.scheme == "https" or (url.scheme == "http" and url.hostname in _LOOPBACK)
        if url.hostname and safe and len(issuer) <= 200:
            return url.hostname
    raise ImproperlyConfigured(
        f"SPIDER_OIDC_ISSUER cannot be {issuer!r}: give the provider's https address, such as "
        "https://accounts.google.com."
    )
