"""How the apps above this one hear of a game. Each is sent with `game`, which is locked, inside
the change's transaction; a receiver that locks other games must wait for `on_commit`."""

from django.dispatch import Signal

#: It was won, resigned or expired.
game_ended = Signal()
#: An operator approved, voided or restored its result.
result_changed = Signal()
