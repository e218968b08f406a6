"""How the apps above this one take part in a change to a player.

Each is sent with `player`; the first two inside the change's transaction.
"""

from django.dispatch import Signal

#: A guest registered, or a player was banned or let back in.
standing_changed = Signal()
#: The player is about to be deleted, with everything that cascades from them.
player_leaving = Signal()
#: Each receiver returns a dict: its part of "export my data".
exporting = Signal()
