"""Ids that are made from a text and the installation's key."""

import hashlib
import hmac

from django.conf import settings

from server.core.models import IdKey
from server.core.statements import Table, fetch
from server.ids import ALPHABET, ID_LENGTH

_RESTORED = f'SELECT "key" FROM {Table(IdKey).name} ORDER BY "key" LIMIT 1'


def id_from(text: str) -> str:
    """Always the same for the same text, after a restore too, and as hard to guess as any.

    The key is read each time, since a restore may bring another while this process runs.
    """
    restored = next((key for (key,) in fetch(_RESTORED)), None)
    digest = hmac.digest(bytes.fromhex(restored or own_id_key()), text.encode(), "sha256")
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in digest[:ID_LENGTH])


def own_id_key() -> str:
    """Made from the secret key, which it does not give away. Stored ids depend on this formula."""
    return hashlib.sha256(f"server.ids{settings.SECRET_KEY}".encode()).hexdigest()
