"""One player's game on one deal: moves, the clock, replays and rankings."""
