"""Screens ranked games, holds the suspect ones, and queues them and players' reports for review."""
