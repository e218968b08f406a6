"""Puts the searches to work in the background: par, difficulty, game review and outlooks."""
