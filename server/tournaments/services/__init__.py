"""Changes to tournaments.

Locks are taken in this order: a club, a tournament, and then as `games.services.contests` says.
"""
