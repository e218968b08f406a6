"""How much an account has stored, counted in *blocks* so that few moves need to touch the count."""

from typing import Final

from django.db import models

from server.accounts.models import Player

#: Stored counts depend on this.
MOVES_A_BLOCK: Final = 100


class Storage(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    blocks = models.BigIntegerField(default=0)


def blocks_for(move_count: int, *, practice: bool) -> int:
    """A practice game takes its first block when it is made, and a contest's at its first move."""
    return max(int(practice), -(-move_count // MOVES_A_BLOCK))
