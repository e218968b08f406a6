"""Runs the service: `spider-server serve` and its background jobs."""
