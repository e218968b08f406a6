"""Puzzles: their pool, the daily one, those from played games, and attempts with their ratings."""
