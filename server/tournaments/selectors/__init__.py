"""Reads of tournaments and their results."""
