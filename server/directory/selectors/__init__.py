"""Finds players, and what is on."""
