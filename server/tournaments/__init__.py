"""Tournaments: several rounds, each a contest on a fresh sealed deal, scored in points."""
