"""Puts the searches to work in the background: par, difficulty, reviews, outlooks, the coach."""
