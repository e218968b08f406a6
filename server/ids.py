"""Ids that cannot be guessed, and that are safe in a URL and on a command line."""

import hashlib
import hmac
import secrets
import string
from typing import Final

from django.apps import apps
from django.conf import settings

ID_LENGTH: Final = 16  # 95 bits
_ALPHABET = string.ascii_letters + string.digits


def new_id() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(ID_LENGTH))


def id_from(text: str) -> str:
    """Always the same for the same text, after a restore too, and as hard to guess as any.

    The key is read each time, since a restore may bring another while this process runs.
    """
    restored = apps.get_model("operations", "IdKey").objects.values_list("key", flat=True).first()
    digest = hmac.digest(bytes.fromhex(restored or own_id_key()), text.encode(), "sha256")
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in digest[:ID_LENGTH])


def own_id_key() -> str:
    """Made from the secret key, which it does not give away. Stored ids depend on this formula."""
    return hashlib.sha256(f"server.ids{settings.SECRET_KEY}".encode()).hexdigest()
