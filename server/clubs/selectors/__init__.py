"""Reads of clubs, their members and their seasons."""
