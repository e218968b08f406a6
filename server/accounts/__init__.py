"""Players, guests and bots, and how they prove who they are."""
