"""Ids that cannot be guessed, and that are safe in a URL and on a command line."""

import secrets
import string
from typing import Final

ID_LENGTH: Final = 16  # 95 bits
ALPHABET: Final = string.ascii_letters + string.digits


def new_id() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(ID_LENGTH))
